// The globals that CodinGame gives a bot in JavaScript. Node loads this before the bot.
const { Buffer } = require("node:buffer");
const { readSync, writeSync } = require("node:fs");
const { format } = require("node:util");

const chunk = Buffer.alloc(4096);
let unread = "";

/** @returns {string | null} The next line, or null if the input has ended. */
function readline() {
  while (!unread.includes("\n")) {
    const count = readSync(0, chunk);
    if (count === 0) return null;
    unread += chunk.toString("latin1", 0, count);
  }
  const line = unread.slice(0, unread.indexOf("\n"));
  unread = unread.slice(line.length + 1);
  return line;
}

Object.assign(globalThis, {
  readline,
  /** @param {unknown[]} values */
  print: (...values) => writeSync(1, `${format(...values)}\n`),
  /** @param {unknown[]} values */
  printErr: (...values) => writeSync(2, `${format(...values)}\n`),
});
