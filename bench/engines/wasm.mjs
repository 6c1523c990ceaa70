// The page's worker as a player for `duel`, so that its speed can be set beside the native one.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";

const THINK_MS = 150;

/** @type {{ Engine: new (seed: number) => { answer(question: string, ms: number): string, nodes(): number } }} */
const { Engine } = createRequire(import.meta.url)(resolve(process.argv[2]));
const engine = new Engine(1);

for await (const line of createInterface({ input: process.stdin })) {
  const digits = [...line.replaceAll(" ", "")].map((place) => Number(place) + 1);
  const question = JSON.stringify({ variant: "ultimate", game: `X${digits.join("")}`, task: { move: "hard" } });
  const before = process.cpuUsage();
  /** @type {{ best: [number, number] }} */
  const { best } = JSON.parse(engine.answer(question, THINK_MS));
  const { user, system } = process.cpuUsage(before);
  const [row, col] = best.map((number) => number - 1);
  const board = Math.floor(row / 3) * 3 + Math.floor(col / 3);
  process.stdout.write(`${board}${(row % 3) * 3 + (col % 3)} ${engine.nodes()} ${user + system}\n`);
}
