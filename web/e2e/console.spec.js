// The console against the page.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, test } from "./support/fixtures.js";
import { Program, binary } from "./support/processes.js";

/** The page's side of a game that X wins along the top row, and that O plays along the middle. */
async function winAsX(ada) {
  for (const digit of "123") await ada.cell(digit).click();
  await ada.sees("You win!");
}

const typing = (command, args, lines, options) => new Program(command, args, options).types(...lines);

test("player2 hosts a browser that presses Quick match", async ({ visit }) => {
  const moves = ["2 1", "2 2", "2 1", "2 2"];
  const host = typing(binary("tictactoe"), ["player2", "--host", "127.0.0.1", "--port", "0"], moves);
  try {
    const [url] = await host.says(/http:\S+/);
    const [ada, late] = [await visit(url), await visit(url)];
    await ada.enter("Ada", "Quick match");
    await winAsX(ada);
    await late.enter("Cy", "Quick match");
    await late.sees("busy");
    await ada.press("Play Again");
    await winAsX(ada);
    await ada.press("Fun Times");
    await ada.seesStatistics("Ada", "Ada", 2, 2, 0, 0);
    expect(await host.exited).toEqual([0, null]);
    expect(host.output).toContain("Player: player2\nLast move by: Ada\nGames played: 2\nWins: 0\nLosses: 2\n");
  } finally {
    await host.stop();
  }
});

test("player1 meets a browser on a relay", async ({ visit, relay }) => {
  const bo = await visit();
  await bo.enter("Bo", "Quick match");
  await bo.sees("Finding an opponent");
  const ada = typing(binary("tictactoe"), ["player1"], [relay.url, "Ada", "1 1", "1 2", "1 3", "n"]);
  try {
    for (const digit of "45") await bo.cell(digit).click();
    await bo.seesStatistics("Bo", "Ada", 1, 0, 1, 0);
    await ada.says(/Wins: 1\n/);
  } finally {
    await ada.stop();
  }
});

test("the release archive, unpacked elsewhere, plays a match", async ({ visit }) => {
  expect(process.env.RELEASE_ARCHIVE, "the path that scripts/release prints").toBeTruthy();
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "tictactoe-"));
  execFileSync("tar", ["-xzf", process.env.RELEASE_ARCHIVE, "--strip-components=1", "-C", cwd]);
  expect(fs.readdirSync(cwd)).toContain("tictactoe-relay.service");
  const programs = [new Program("./relay", ["--port", "0", "--data", "relay.db"], { cwd, env: {} })];
  try {
    const ada = await visit((await programs[0].says(/http:\S+/))[0]);
    const link = await ada.invite();
    programs.push(typing("./tictactoe", ["join", link], ["Bo", "2 1", "2 2"], { cwd, env: {} }));
    await winAsX(ada);
    await ada.press("Fun Times");
    await programs[1].says(/Player: Bo\n[^]*Losses: 1\n/);
  } finally {
    await Promise.all(programs.map((program) => program.stop()));
    fs.rmSync(cwd, { recursive: true });
  }
});
