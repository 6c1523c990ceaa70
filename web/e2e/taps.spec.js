// A tap does what it was aimed at, whatever has just arrived.
import { expect, test } from "./support/fixtures.js";
import { X_WINS, play } from "./support/player.js";
import { shieldsDown } from "./support/shields.js";

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("an offer that arrives moves no button, and can be declined", async ({ match }) => {
  const { ada, bo } = await match({ viewport: { width: 375, height: 667 } });
  await play(ada, bo, X_WINS);
  const again = await ada.button("Play Again").boundingBox();
  await bo.fromMenu("Ultimate");
  await ada.sees("Bo offers");
  expect(await ada.button("Play Again").boundingBox()).toEqual(again);
  await ada.press("Decline");
  await bo.sees("The offer of Ultimate is off.");
});

test("what takes a button's place by itself takes no tap at first", async ({ match }) => {
  const { ada, bo } = await match({ game: "Vanishing" });
  await play(ada, bo, X_WINS);
  await ada.fromMenu("Classic");
  const spot = await middleOf(bo.button("Accept"));
  // Runs in the task that paints the change, so it cannot be too slow.
  const underTheFinger = bo.page.evaluate(
    ([x, y]) =>
      new Promise((resolve) => {
        const look = () =>
          document.querySelector("#accept[data-value=ultimate]") &&
          resolve(document.elementFromPoint(x, y).className);
        new MutationObserver(look).observe(document.body, { attributes: true, subtree: true });
      }),
    spot,
  );
  await ada.fromMenu("Ultimate");
  expect(await underTheFinger).toBe("shield");
  await bo.press("Accept");
  await expect(ada.at(9, 9)).toBeVisible();
});

test("a wall's worth of spent shields is cleared without a layout for each", async ({ visit }) => {
  const ada = await visit();
  await ada.isAtHome();
  const devtools = await ada.page.context().newCDPSession(ada.page);
  await devtools.send("Performance.enable");
  const layouts = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find((it) => it.name === "LayoutCount")
      .value;
  const before = await layouts();
  await ada.page.evaluate(() => {
    const shield = document.querySelector("template#shield").content;
    for (let count = 0; count < 200; count += 1) document.body.append(shield.cloneNode(true));
  });
  await ada.page.evaluate(shieldsDown);
  await ada.choose("Ultimate");
  await expect(ada.page.locator(".shield")).toHaveCount(0);
  expect((await layouts()) - before).toBeLessThan(100);
});

test("a clock's warning shows over an open dialog, and leaves it open", async ({ match }) => {
  const { ada } = await match({
    clock: "10 seconds",
    prepare: (context) => context.clock.install(),
  });
  await ada.fromMenu("Continue on another device");
  const dialogSoonAfter = async () => {
    await ada.page.clock.runFor(400);
    return ada.page.getByRole("dialog").innerText();
  };
  await expect.poll(dialogSoonAfter, { intervals: [10] }).toContain("You have 3 seconds left.");
  await expect(ada.field("Private link")).toBeVisible();
});
