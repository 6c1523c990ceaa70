// The screens on which most arrives at once, at three widths.
import { findDamage } from "./support/damage.js";
import { expect, test } from "./support/fixtures.js";
import { inspectLayout } from "./support/inspect.js";
import { X_WINS, play } from "./support/player.js";

const SIZES = [
  { width: 320, height: 568 },
  { width: 375, height: 667 },
  { width: 1280, height: 720 },
];

async function atEachSize(player, info, name) {
  for (const size of SIZES) {
    await player.page.setViewportSize(size);
    await expect
      .poll(() => player.page.evaluate(() => document.documentElement.style.cssText))
      .toContain(`${size.height}px`);
    await inspectLayout(player, info.outputPath(`${name}-${size.width}.png`));
  }
}

test("nothing is covered in a second game, under an offer or after the end", async ({
  match,
}, info) => {
  const { ada, bo } = await match();
  await play(ada, bo, X_WINS);
  await bo.fromMenu("Ultimate");
  await bo.fromMenu("Good game");
  await ada.sees("Bo offers");
  await atEachSize(ada, info, "offer");
  await ada.press("Play Again");
  await ada.sees("Game 2");
  await atEachSize(ada, info, "second");
  await ada.endMatch();
  await bo.press("Vanishing");
  await ada.sees("Bo offers");
  await atEachSize(ada, info, "ended");
});

test("a waiter's second game against the computer has all its buttons in view", async ({
  visit,
}, info) => {
  const ada = await visit();
  await ada.isAtHome();
  await atEachSize(ada, info, "home");
  await ada.press("Quick match");
  await ada.sees("Finding");
  await ada.press("Play the computer");
  await ada.cell(5).click();
  await ada.fromMenu("Resign");
  await ada.answer("Resign");
  await expect(ada.button("Play Again")).toBeVisible();
  await atEachSize(ada, info, "practice-over");
  await ada.press("Play Again");
  await ada.sees("Game 2");
  await atEachSize(ada, info, "practice");
});

test("the check sees a text that is covered, and a button below the fold", async ({ visit }) => {
  const ada = await visit(undefined, { viewport: SIZES[0], locale: "zh" });
  await ada.isAtHome();
  expect(await ada.page.evaluate(findDamage)).toEqual([]);
  await ada.page.evaluate(() => {
    Object.assign(document.querySelector("#joining label").style, { marginTop: "600px" });
    Object.assign(document.querySelector("#invite").style, {
      position: "fixed",
      inset: "0",
      zIndex: 9,
    });
  });
  const damage = await ada.page.evaluate(findDamage);
  expect(damage).toContain("code is out of view");
  expect(damage.join()).toContain("is under invite");
});
