// The earlier releases, whose relays scripts/test-release builds into .tools.
import path from "node:path";
import { ROOT } from "./processes.js";

/** `since` is the number of the first release that had the feature under test. */
export function releases(since) {
  return [1, 2, 3]
    .filter((number) => number >= since)
    .map((number) => ({
      name: `release ${number}`,
      relay: path.resolve(ROOT, `.tools/release-${number}/relay`),
    }));
}
