// A tournament of browsers and bots.
import fs from "node:fs";
import { expect, test } from "./support/fixtures.js";
import { inspect } from "./support/inspect.js";
import { playUntil } from "./support/player.js";
import { binary } from "./support/processes.js";
import { enter, host, standings } from "./support/tournament.js";

const BOTS = 25;
const PUPILS = ["Ada", "Ada", "007"];
const PROJECTORS = [
  { width: 1920, height: 1080 },
  { width: 1024, height: 768 },
];

// One at a time, since a whole class is work enough for a small machine.
test.describe.configure({ mode: "default" });

/** Saves a file, and gives its cells. */
async function download(teacher, button, path) {
  const [file] = await Promise.all([teacher.page.waitForEvent("download"), teacher.press(button)]);
  await file.saveAs(path);
  const text = fs.readFileSync(path, "utf16le");
  expect(text[0]).toBe("\uFEFF");
  return text
    .trim()
    .split("\r\n")
    .slice(1)
    .map((row) => row.split("\t"));
}

for (const length of ["Everyone plays 3 games", "10 minutes"]) {
  test(
    `a class of browsers and bots plays through a killed relay, all on the projector: ${length}`,
    { tag: "@release" },
    async ({ visit, relay, run }, info) => {
      test.setTimeout(300_000);
      const { teacher, link } = await host(visit, "Ultimate", length);
      const project = async (stage) => {
        for (const size of PROJECTORS) {
          await teacher.page.setViewportSize(size);
          await inspect(teacher, info.outputPath(`${stage}-${size.width}.png`));
          const spills = () =>
            [document.documentElement, document.querySelector("#table")].map(
              (it) => it.scrollHeight - it.clientHeight,
            );
          expect.soft(await teacher.page.evaluate(spills), stage).toEqual([0, 0]);
          await expect(standings(teacher)).toHaveCount(BOTS + PUPILS.length);
        }
      };
      const pupils = [];
      for (let count = 0; count < BOTS; count += 1) {
        run(binary("tictactoe"), ["join", link, "--computer", "easy"]);
        // Apart from each other, so that each has a game of their own on the wall.
        if (count % 8 !== 4) continue;
        await expect(standings(teacher)).toHaveCount(count + 1 + pupils.length);
        pupils.push(await enter(visit, link, PUPILS[pupils.length]));
      }
      await expect(standings(teacher).filter({ hasText: "(bot)" })).toHaveCount(BOTS);
      await expect(standings(teacher).filter({ hasText: /Ada #[12]/ })).toHaveCount(2);
      await project("lobby");
      await teacher.press("Start");
      await playUntil(pupils, /played/);
      await teacher.press("Pause");
      await teacher.sees("paused");
      await project("running");
      await relay.kill();
      await relay.start();
      await teacher.page.reload();
      await teacher.press("Resume");
      if (length.endsWith("minutes")) {
        await playUntil(pupils, /next game/, 120_000);
        await playUntil(pupils, /turn/);
        await teacher.press("Finish early");
        await teacher.answer("Finish now");
      }
      await playUntil(pupils, /The tournament is over/, 200_000);
      await expect(
        teacher.page.getByRole("list", { name: "Podium" }).getByRole("listitem").nth(2),
      ).toBeVisible();
      await project("finished");
      const table = await download(teacher, "Download standings", info.outputPath("standings.csv"));
      const games = await download(teacher, "Download games", info.outputPath("games.csv"));
      expect(table.filter((row) => row[1] === "'007")).toHaveLength(1);
      expect(table.reduce((sum, row) => sum + Number(row[3]), 0)).toBe(2 * games.length);
      if (length.endsWith("games")) expect(games).toHaveLength(42);
      const first = teacher.page
        .getByRole("list", { name: "Games", exact: true })
        .getByRole("link")
        .first();
      expect(await first.evaluate((row) => row.href)).toBe(games[0][5]);
      await first.click();
      await expect(teacher.button("Play from here")).toBeVisible();
    },
  );
}

test("the host's pointer keeps its row, and they rename, end a game and undo a removal", async ({
  visit,
}) => {
  const { teacher, link } = await host(visit, "Classic");
  const ada = await enter(visit, link, "Ada");
  const bo = await enter(visit, link, "Rude");
  await teacher.press("Rename Rude");
  await teacher.field("New name").fill("Bo");
  await teacher.field("New name").press("Enter");
  await teacher.press("Start");
  await teacher.button("Remove Ada").hover();
  await expect(ada.page.getByText("Game 1 of 6").first()).toBeVisible();
  await ada.fromMenu("Resign");
  await ada.answer("Resign");
  await expect(standings(teacher)).toHaveText([/^2Ada/, /^1Bo/]);
  await teacher.page.mouse.move(0, 0);
  await expect(standings(teacher)).toHaveText([/^1Bo/, /^2Ada/]);

  await teacher.press("Watch Bo against Ada");
  await teacher.sees("You are watching.");
  await teacher.page.goBack();
  await teacher.press("End the game of Bo and Ada");
  await teacher.answer("End game");
  await bo.sees("The host ended your game as a tie.");
  await teacher.press("Remove Bo");
  await teacher.answer("Remove");
  await bo.sees("The host took you out");
  await teacher.press("Removed");
  await teacher.answer("Let Bo back in");
  await expect(standings(teacher)).toHaveCount(2);
  await bo.sees("turn");
});

test("a tap that a shield took holds the rows for the next one", async ({ visit }) => {
  const { teacher, link } = await host((url) => visit(url, { hasTouch: true }), "Classic");
  const ada = await enter(visit, link, "Ada");
  await enter(visit, link, "Bo");
  await expect(standings(teacher)).toHaveCount(2);
  await teacher.button("Start").tap();
  await teacher.sees("The tournament is on");
  await teacher.page.evaluate(() => {
    const shield = document.body.appendChild(
      document.querySelector("template#shield").content.firstElementChild.cloneNode(),
    );
    Object.assign(shield.style, { inset: "0", animationDelay: "60s" });
  });
  await teacher.page.touchscreen.tap(100, 200);
  await ada.sees("turn");
  await ada.fromMenu("Resign");
  await ada.answer("Resign");
  await expect(standings(teacher)).toHaveText([/^2Ada/, /^1Bo/]);
});

test("the screen is kept awake in a tournament, and again after it was hidden", async ({
  visit,
  relay,
}) => {
  const countLocks = () => {
    globalThis.locks = 0;
    const request = async () =>
      (globalThis.locks += 1) && { release: () => (globalThis.locks -= 1) };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  };
  const { teacher } = await host(
    () => visit(relay.url, { prepare: (context) => context.addInitScript(countLocks) }),
    "Classic",
  );
  const locks = () => expect.poll(() => teacher.page.evaluate(() => globalThis.locks));
  await locks().toBe(1);
  for (const isHidden of [true, false]) {
    await teacher.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, isHidden);
    await locks().toBe(isHidden ? 0 : 1);
  }
  await teacher.page.locator("#home").click();
  await locks().toBe(0);
});

test("the host opens a board, closes entry, adds time, removes somebody and moves to another device", async ({
  visit,
}) => {
  const { teacher, link } = await host(visit, "Classic", "10 minutes");
  const ada = await enter(visit, link, "Ada");
  const bo = await enter(visit, link, "Bo");
  await expect(standings(teacher)).toHaveCount(2);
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
  expect((await teacher.page.content()) + teacher.page.url()).not.toContain(
    secret.split("seat=")[1],
  );
  await late.page.goto(secret);
  await late.press("Remove Bo");
  await late.answer("Remove");
  await bo.sees("The host took you out");
  await ada.sees("You are number 1 of 1.");
  await expect(standings(teacher)).toHaveText([/^1Ada 2100/]);
});
