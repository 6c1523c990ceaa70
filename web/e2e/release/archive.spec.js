// The archive that scripts/release builds.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "../support/fixtures.js";

test("the release archive, unpacked elsewhere, plays a match", async ({ visit, run }, info) => {
  expect(process.env.RELEASE_ARCHIVE, "the path that scripts/release prints").toBeTruthy();
  const cwd = info.outputPath("unpacked");
  fs.mkdirSync(cwd);
  execFileSync("tar", ["-xzf", process.env.RELEASE_ARCHIVE, "--strip-components=1", "-C", cwd]);
  expect(fs.readdirSync(cwd)).toEqual(
    expect.arrayContaining(["tictactoe-relay.service", "START-HERE.txt"]),
  );
  const [url] = await run("./relay", ["--port", "0", "--data", "relay.db"], { cwd, env: {} }).says(
    /http:\S+/,
  );
  expect(
    execFileSync(`${cwd}/start.sh`, ["--version"], { encoding: "utf8" }),
    "the launcher finds the relay",
  ).toMatch(/^relay /);
  const ada = await visit(url);
  const bo = run("./tictactoe", ["join", await ada.invite()], { cwd, env: {} }).types(
    "Bo",
    "2 1",
    "2 2",
  );
  for (const digit of "123") await ada.cell(digit).click();
  await ada.sees("You win!");
  await ada.press("Fun Times");
  await bo.says(/Player: Bo\n[^]*Losses: 1\n/);
});
