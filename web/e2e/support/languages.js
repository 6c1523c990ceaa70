// The page's language files.
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { ROOT } from "./processes.js";

/** Returns the code of the language that takes the most bytes to send. */
export function largestLanguage() {
  const folder = path.join(ROOT, "web/lang");
  const size = (file) => zlib.gzipSync(fs.readFileSync(path.join(folder, file))).length;
  return path.parse(fs.readdirSync(folder).sort((a, b) => size(b) - size(a))[0]).name;
}
