// The computer, its help, and reviews.
import { isControlled, keepsEverything } from "./support/builds.js";
import { expect, test } from "./support/fixtures.js";
import { X_WINS, play, playUntil } from "./support/player.js";

test("the perfect computer opens as X and does not lose, and the game is counted once", async ({
  visit,
}) => {
  const ada = await visit();
  await ada.select("Level", "Perfect");
  await ada.openOptions();
  await ada.select("Play as", "O");
  await ada.enter("Ada", "Play the computer");
  for (let marks = 1; !/wins|tie/.test(await ada.status.textContent()); marks += 2) {
    await expect(ada.page.locator("#board [data-mark]")).toHaveCount(marks);
    const free = ada.page.getByRole("button", { name: /empty$/, disabled: false });
    if (await free.count()) await free.first().click();
  }
  const tied = (await ada.status.textContent()).includes("tie");
  await ada.sees(tied ? "It’s a tie" : "Computer wins");
  await ada.page.reload();
  await ada.press("Play Again");
  await ada.sees("Computer played");
  await ada.endMatch();
  await ada.press("New match");
  await ada.seesTotals(0, Number(!tied), Number(tied));
});

test("a review names the losing move and has a link that needs no room", async ({
  match,
  visit,
}) => {
  const { ada, bo } = await match();
  await play(ada, bo, "14");
  await expect(bo.button("Review")).toBeHidden();
  await expect(bo.page.getByRole("button", { name: /wins|ties|loses/ })).toHaveCount(0);
  await play(ada, bo, X_WINS.slice(2));
  await bo.press("Review");
  const link = await bo.field("Review link").inputValue();
  expect(bo.page.url()).toBe(link);

  const sockets = [];
  const prepare = (context) =>
    context.on("page", (page) => page.on("websocket", (ws) => sockets.push(ws)));
  const reader = await visit(link, { prepare });
  await reader.sees("Move 2 let X force a win");
  await reader.press("Show the best move");
  await reader.seesCell(5, "empty, ties, best");
  await reader.seesCell(4, "empty, loses, mistake");
  await reader.press("Next move");
  await reader.sees("O played row 2, column 1");
  await reader.seesCell(3, "empty, wins");
  await reader.press("Previous move");
  await reader.press("Previous move");
  await reader.sees("Before the first move");
  expect(sockets).toEqual([]);

  await bo.press("Back to the match");
  await bo.sees("Ada wins");
  await bo.page.goForward();
  await bo.sees("After move 1 of 5");
  await bo.page.reload();
  await expect(bo.button("Back to the match")).toBeVisible();
  await ada.press("Play Again");
  await bo.sees("Game 2 has begun");
  await bo.press("Back to the match");
  await bo.seesBoard("... ... ...");
  await expect(bo.page).toHaveURL(ada.page.url());
});

test("the computer does not move behind the dialog", async ({ visit, relay }) => {
  const ada = await visit(relay.url, { prepare: (context) => context.clock.install() });
  await ada.press("Play the computer");
  await ada.page.clock.pauseAt(Date.now() + 600_000);
  await ada.click(5);
  await ada.fromMenu("Resign");
  await expect(ada.button("Keep playing")).toBeVisible();
  await ada.page.clock.runFor(5000);
  await expect(ada.page.locator("#board [data-mark]")).toHaveCount(1);
  await ada.press("Keep playing");
  await ada.page.clock.runFor(5000);
  await ada.sees("Computer played");
});

test("a beginner takes a hint, loses, finds out why, retries the mistake and plays on", async ({
  visit,
  relay,
}) => {
  const ada = await visit(`${relay.url}#computer=X-perfect&game=vanishing`, {
    viewport: { width: 375, height: 667 },
    hasTouch: true,
  });
  await ada.press("Hint");
  await ada.seesCell(2, "empty, hint");
  await ada.cell(5).tap();
  await ada.sees("Computer played");
  await ada.press("Take back");
  await ada.seesBoard("... ... ...");
  await playUntil([ada], /Computer wins/);
  await ada.press("Review");
  await ada.mistakes.first().click();
  await expect(ada.status).toBeInViewport({ ratio: 1 });
  await expect(ada.button("Find it yourself")).toBeInViewport({ ratio: 1 });
  await ada.press("Find it yourself");
  await expect(ada.page.locator("#board :focus")).toHaveCount(1);
  for (let choice = 0; ; choice++) {
    await expect(ada.page.getByRole("button", { name: /best$|wins$/ })).toHaveCount(0);
    await ada.page
      .getByRole("button", { name: /empty$/ })
      .nth(choice)
      .tap();
    await ada.sees(/Right!|Not quite/);
    if ((await ada.status.textContent()).includes("Right!")) break;
    await expect(ada.page.getByRole("button", { name: /wins$/ })).toHaveCount(0);
    await ada.press("Try again");
  }
  await ada.press("Play from here");
  await ada.sees("Computer played");
  await expect(ada.page.getByText("with help")).toBeVisible();
});

test("a pasted link opens a review, whose lists stand beside the board and play lines", async ({
  visit,
  relay,
}) => {
  const ada = await visit(relay.url, { viewport: { width: 1366, height: 768 } });
  const items = (name) => ada.page.getByRole("list", { name, exact: true }).getByRole("button");
  await ada.field("Room code").fill("https://elsewhere.example/#review=X14253");
  await expect(items("Moves")).toHaveCount(5);
  await expect(items("Moves").nth(1)).toHaveAccessibleName(/^Move 2 \(O\).*mistake$/);
  await expect(ada.page.getByRole("region", { name: "Accuracy" })).toContainText("X 100% O 50%");
  await items("Moves").nth(1).click();
  await expect(items("Best moves")).toHaveText(Array(3).fill(/Win in 3/));
  for (const name of ["Moves", "Best moves"]) await expect(items(name).last()).toBeInViewport();
  await items("Best moves").last().click();
  await ada.sees("X wins.");
  await ada.page.reload();
  await expect(items("Moves")).toHaveCount(10);
});

test("a link gives the same review on a device that is six times slower", async ({
  visit,
  relay,
}) => {
  const review = async (rate) => {
    const { page, mistakes } = await visit();
    await (
      await page.context().newCDPSession(page)
    ).send("Emulation.setCPUThrottlingRate", { rate });
    await page.goto(`${relay.url}#review=X29944118833226622336611667733778&game=ultimate`);
    await mistakes.first().waitFor({ timeout: 60_000 });
    return [await mistakes.allTextContents(), await page.locator("#graph-area").getAttribute("d")];
  };
  expect(await review(6)).toEqual(await review(1));
});

test("today’s puzzle is solved offline, at the player’s own midnight, and shared", async ({
  visit,
  relay,
}) => {
  const prepare = (context) => context.clock.setFixedTime("2026-01-04T11:30:00Z");
  const ada = await visit(relay.url, {
    prepare,
    timezoneId: "Pacific/Auckland",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await isControlled(ada);
  await keepsEverything(ada);
  await relay.kill();
  await ada.page.reload();
  await ada.press("Today’s puzzle");
  await ada.sees("Win in 2");
  const playable = ada.page.getByRole("button", { name: /playable$/ });
  for (let choice = 0; !(await ada.status.textContent()).includes("Solved");) {
    await playable.nth(choice++).click();
    await expect(ada.status).not.toContainText("thinking");
    if ((await ada.status.textContent()).includes("Not quite")) await ada.press("Try again");
    else choice = 0;
  }
  await ada.press("Copy result");
  expect(await ada.page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /puzzle 5, a win in 2.* 1 day running http:.*#puzzle=5$/,
  );
});
