// Vanishing and Ultimate.
import { expect, test } from "./support/fixtures.js";
import { GAME_OVER, play, playUntil } from "./support/player.js";

const smallBoard = ({ page }, name) => page.getByRole("group", { name: `The ${name} board` });

test("a friend who has never met Vanishing is told its rule, and sees which marks go next", async ({
  visit,
}) => {
  const ada = await visit();
  await ada.choose("Vanishing");
  const bo = await visit(await ada.invite());
  await expect(bo.page.getByRole("main")).toContainText(
    "Vanishing Only your last three marks stay. Players take turns",
  );
  await bo.press("How to play");
  const pictures = bo.page.getByRole("dialog").locator("img:visible");
  await expect
    .poll(() => pictures.evaluateAll((all) => all.map((it) => it.naturalWidth > 0)))
    .toEqual([true, true, true]);
  await bo.answer("Close");
  await bo.join();
  await play(ada, bo, "1245");
  await ada.cell(9).click();
  await bo.cell(7).click();
  for (const player of [ada, bo]) {
    await player.seesCell(1, "X, goes next");
    await player.seesCell(2, "O, goes next");
  }
  await ada.cell(6).click();
  await bo.sees("Row 1, column 1 is free again.");
  await bo.cell(3).click();
  await ada.sees("Bo wins");
  await ada.press("Review");
  await expect(ada.mistakes.first()).toBeVisible();
});

test("Ultimate is played to its end through a killed relay, and reviewed with a graph", async ({
  match,
  relay,
  visit,
}) => {
  test.slow();
  const { ada, bo } = await match({ game: "Ultimate" });
  await ada.at(4, 6).hover();
  await expect(smallBoard(ada, "top right")).toHaveAttribute("data-next");
  await ada.at(4, 6).click();
  await bo.sees("Play in the top right board.");
  await bo.force(bo.at(9, 9));
  await bo.sees("The last move sent you to the top right board.");
  await relay.kill();
  await relay.start();
  await playUntil([ada, bo], GAME_OVER);
  await expect(ada.page.getByRole("group", { name: /board, won by/ })).not.toHaveCount(0);

  await ada.press("Review");
  const reader = await visit(await ada.field("Review link").inputValue());
  await ada.press("Back to the match");
  await expect(reader.page.getByRole("progressbar")).toBeVisible();
  await expect(reader.mistakes.first()).toBeVisible({ timeout: 60_000 });
  await expect(reader.page.getByRole("img", { name: /graph/ })).toBeVisible();
});

test("in Ultimate the arrows cross the whole grid, and a digit plays in the forced board", async ({
  visit,
  relay,
}) => {
  const both = await visit(`${relay.url}#local&game=ultimate`);
  await expect(both.at(5, 5)).toBeFocused();
  for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "Enter", "1"])
    await both.page.keyboard.press(key);
  await expect(both.at(3, 3)).toHaveAccessibleName("Row 3, column 3, X");
  await expect(both.at(7, 7)).toHaveAccessibleName("Row 7, column 7, O");
});

test("on a small phone, a thumb can correct its move in Ultimate before it is sent", async ({
  visit,
  relay,
}) => {
  const phone = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
  const both = await visit(`${relay.url}#local&game=ultimate`, phone);
  await both.at(5, 4).tap();
  await both.sees("Tap again to play there.");
  await both.at(5, 6).tap();
  await both.at(5, 6).tap();
  await expect(both.page.locator("#board [data-mark]")).toHaveAccessibleName("Row 5, column 6, X");
});

test("on a 390 px phone one tap plays in Ultimate, unless the player has asked to confirm", async ({
  visit,
  relay,
}) => {
  const phone = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
  const both = await visit(`${relay.url}#local&game=ultimate`, phone);
  await both.at(5, 5).tap();
  await expect(both.at(5, 5)).toHaveAccessibleName("Row 5, column 5, X");
  await both.press("Reactions and more");
  await both.page.getByLabel("Confirm each move").check();
  await both.page.reload();
  await both.at(4, 4).tap();
  await both.sees("Tap again");
});

test("the engine is fetched on demand, thinks in a worker that leaving stops, and works offline", async ({
  visit,
  relay,
}) => {
  const fetched = [];
  const ada = await visit(relay.url, {
    prepare: (context) => context.on("request", (it) => fetched.push(it.url())),
  });
  await ada.page.waitForFunction(() => navigator.serviceWorker.controller);
  expect(fetched.join()).not.toContain("worker_bg.wasm");
  await ada.choose("Ultimate");
  const isKept = () =>
    ada.page.evaluate(async () => {
      const files = await (await caches.open((await caches.keys())[0])).keys();
      return ["engine.js", "worker.js", "worker_bg.wasm"].every((name) =>
        files.some(({ url }) => url.endsWith(name)),
      );
    });
  await expect.poll(isKept).toBe(true);
  await relay.kill();
  await (await ada.page.context().newCDPSession(ada.page)).send("Network.clearBrowserCache");
  await ada.page.reload();
  await ada.select("Level", "Hard");
  await ada.press("Play the computer");
  await ada.at(5, 5).click();
  await ada.sees("Computer played");
  expect(ada.page.workers()).toHaveLength(1);
  // Its next thought never ends, so the player leaves during it however slow the machine is.
  await ada.page.workers()[0].evaluate(() => (globalThis.onmessage = null));
  await ada.moveIfAble();
  await ada.page.getByRole("link", { name: "Tic-tac-toe" }).click();
  await expect.poll(() => ada.page.workers()).toHaveLength(0);
});
