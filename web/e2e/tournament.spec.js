// A tournament of browsers and bots.
import fs from "node:fs";
import { expect, test } from "./support/fixtures.js";
import { inspect } from "./support/inspect.js";
import { playUntil } from "./support/player.js";
import { binary } from "./support/processes.js";
import { enter, host, standings } from "./support/tournament.js";

const BOTS = 20;
const PROJECTORS = [{ width: 1920, height: 1080 }, { width: 1024, height: 768 }];

async function download(teacher, button) {
  const [file] = await Promise.all([teacher.page.waitForEvent("download"), teacher.press(button)]);
  return fs.readFileSync(await file.path(), "utf8");
}

test("browsers and twenty bots play through a killed relay, on a projector that fits", { tag: "@release" }, async ({ visit, relay, run }, info) => {
  test.setTimeout(300_000);
  const { teacher, link } = await host(visit, "Ultimate");
  const project = async (stage) => {
    for (const size of PROJECTORS) {
      await teacher.page.setViewportSize(size);
      await inspect(teacher, info.outputPath(`${stage}-${size.width}.png`));
      expect(await teacher.page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBeLessThanOrEqual(0);
    }
  };
  for (let count = 0; count < BOTS; count += 1) run(binary("tictactoe"), ["join", link, "--computer", "easy"]);
  const pupils = [await enter(visit, link, "Ada"), await enter(visit, link, "Ada"), await enter(visit, link, "007")];
  await expect(standings(teacher)).toHaveCount(BOTS + 3);
  await expect(standings(teacher).filter({ hasText: "(bot)" })).toHaveCount(BOTS);
  await expect(standings(teacher).filter({ hasText: /Ada #[12]/ })).toHaveCount(2);
  await project("lobby");
  await teacher.press("Start");
  await playUntil(pupils, /played/);
  await relay.kill();
  await relay.start();
  await teacher.page.reload();
  await playUntil(pupils, /next game/, 120_000);
  await playUntil(pupils, /turn/);
  await expect(teacher.page.getByRole("list", { name: "Games under way" })).toBeVisible();
  await project("running");

  await teacher.press("Finish early");
  await teacher.answer("Finish now");
  await pupils[0].sees("The tournament is over");
  await expect(teacher.page.getByRole("list", { name: "Podium" }).getByRole("listitem")).toHaveCount(3);
  await project("finished");
  const table = (await download(teacher, "Download standings")).trim().split("\r\n").slice(1);
  const games = (await download(teacher, "Download games")).trim().split("\r\n").slice(1);
  expect(table.filter((row) => row.includes(",'007,"))).toHaveLength(1);
  expect(table.reduce((sum, row) => sum + Number(row.split(",")[3]), 0)).toBe(2 * games.length);
});

test("the host opens a board, closes entry, adds time, removes somebody and moves to another device", async ({ visit }) => {
  const { teacher, link } = await host(visit, "Classic");
  const [ada, bo] = [await enter(visit, link, "Ada"), await enter(visit, link, "Bo")];
  await teacher.press("Start");
  await teacher.press("Watch (Ada|Bo) against");
  await teacher.sees("You are watching.");
  await teacher.press("Back to the tournament");
  await teacher.press("Add 5 minutes");
  await expect(teacher.page.getByRole("timer")).toHaveText(/^14:/);
  await teacher.press("Close entry");
  await teacher.sees("Entry is closed.");
  const late = await visit(link);
  await expect(late.button("Watch")).toBeVisible();
  await expect(late.button("Join")).toBeHidden();

  await teacher.fromMenu("Continue on another device");
  await teacher.answer("Show the private link");
  const secret = await teacher.field("Private link").inputValue();
  await teacher.answer("Close");
  expect(await teacher.page.content() + teacher.page.url()).not.toContain(secret.split("seat=")[1]);
  await late.page.goto(secret);
  await late.press("Remove Bo");
  await late.answer("Remove");
  await bo.sees("The host took you out");
  await ada.sees("You are number 1 of 1.");
  await expect(standings(teacher)).toHaveText([/^1Ada 2100/]);
});
