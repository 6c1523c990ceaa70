// A bot for any of the three games. Try it: tictactoe league 'Me=node starter.mjs' easy
import { stdin } from "node:process";
import { createInterface } from "node:readline";

/**
 * Fill this in: return one [row, column] out of turn.legal.
 * @param {{ you: string, board: string[], moves: number[][], legal: number[][], seed: number }} turn
 * @returns {number[]}
 */
function chooseMove(turn) {
  // Unlike Math.random, the seed lets a game be run again.
  const random = Math.abs(Math.sin(turn.seed + turn.moves.length) * 1e6) % 1;
  return turn.legal[Math.floor(random * turn.legal.length)];
}

for await (const line of createInterface({ input: stdin })) {
  const [row, col] = chooseMove(JSON.parse(line));
  // Debugging belongs on standard error: console.error(row, col);
  console.log(`${row} ${col}`);
}
