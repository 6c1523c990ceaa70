// The page's worker as a bot, so that its speed can be set beside the native one. It writes each
// search's nodes and microseconds to standard error.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";

/** @type {{ Engine: new (seed: number) => { answer(question: string, ms: number): string, nodes(): number } }} */
const { Engine } = createRequire(import.meta.url)(resolve(process.argv[2]));
const engine = new Engine(1);

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {{ first: string, moves: [number, number][], ms_left: number }} */
  const turn = JSON.parse(line);
  const digits = turn.moves.flatMap(([row, col]) => [
    Math.floor((row - 1) / 3) * 3 + Math.ceil(col / 3),
    ((row - 1) % 3) * 3 + ((col - 1) % 3) + 1,
  ]);
  const question = JSON.stringify({
    variant: "ultimate",
    game: turn.first + digits.join(""),
    task: { move: "hard" },
  });
  const started = performance.now();
  /** @type {{ best: [number, number] }} */
  const { best } = JSON.parse(engine.answer(question, turn.ms_left));
  if (engine.nodes() > 0)
    console.error(`${engine.nodes()} ${Math.round((performance.now() - started) * 1000)}`);
  console.log(best.join(" "));
}
