// The earlier releases, whose programs scripts/test-release builds into .tools.
import path from "node:path";
import { ROOT } from "./processes.js";

/** `since` is the number of the first release that had the feature under test. */
export function releases({ since = 1 } = {}) {
  return [1, 2]
    .filter((number) => number >= since)
    .map((number) => ({
      name: `release ${number}`,
      binary: (program) => path.resolve(ROOT, `.tools/release-${number}/bin`, program),
    }));
}

/** For each game: the first release that had it, and the rows and columns of a short win for X. */
export const GAMES = [
  { game: "Classic", since: 1, moves: "11 21 12 22 13" },
  { game: "Vanishing", since: 2, moves: "11 21 12 22 33 13 31 11 32" },
  { game: "Ultimate", since: 2, moves: "21 41 22 44 23 47 24 42 25 45 26 48 27 43 28 46 29" },
].map(({ moves, ...rest }) => {
  const all = moves.split(" ").map((move) => [...move].map(Number));
  return { ...rest, all, x: all.filter((_, turn) => turn % 2 === 0), o: all.filter((_, turn) => turn % 2 === 1) };
});
