// The keyboard, screen readers, sound and motion.
import { expect, test } from "./support/fixtures.js";
import { play } from "./support/player.js";

/** Collects each line of the status as it changes, which is what a screen reader would speak. */
async function listen({ page }) {
  await page.getByRole("status").evaluate((status) => {
    window.spoken = [];
    const added = (changes) => changes.flatMap((change) => [...change.addedNodes]);
    const speak = (changes) =>
      window.spoken.push(...added(changes).map((node) => node.textContent));
    new MutationObserver(speak).observe(status, { childList: true, subtree: true });
  });
  return () => page.evaluate(() => window.spoken);
}

test("a whole match is played from the keyboard, and the focus is never lost", async ({
  visit,
}) => {
  const ada = await visit();
  const type = async (...keys) => {
    for (const key of keys) {
      await ada.page.keyboard.press(key);
      await expect(ada.page.locator(":focus-visible")).toBeVisible();
    }
  };
  await ada.isAtHome();
  await expect(ada.page.locator("#headline")).toBeFocused();
  await type("Tab", "A", "Enter");
  await expect(ada.button("Copy link")).toBeFocused();
  const bo = await visit(await ada.field("Invite link").inputValue());
  await bo.join();
  await expect(ada.cell(5)).toBeFocused();
  await type("ArrowUp", "ArrowUp", "ArrowLeft", "Enter");
  await play(bo, ada, "4", "OX");
  await type("ArrowRight", "Space");
  await play(bo, ada, "5", "OX");
  await type("3");
  await ada.sees("You win!");
  await type("Tab", "Enter");
  await ada.sees("Game 2");
  await expect(ada.cell(3)).toBeFocused();
  await ada.button("Reactions and more").press("Enter");
  await ada.page.getByRole("dialog").getByRole("button", { name: "Fun Times" }).press("Enter");
  await type("Tab", "Enter");
  await expect(ada.page.getByRole("region", { name: "Statistics" })).toBeFocused();
  await type("Tab");
  await expect(ada.button("New match")).toBeFocused();
  await type("Enter", "Tab");
  await expect(ada.field("Your name")).toBeFocused();
});

test("each thing that happens is announced once", async ({ visit }) => {
  const ada = await visit();
  const link = await ada.invite();
  const spoken = await listen(ada);
  const bo = await visit(link);
  await bo.join();
  await play(ada, bo, "14");
  await ada.click(4);
  await ada.click(4);
  await play(ada, bo, "253");
  await bo.press("Play Again");
  await ada.sees("rematch");
  await bo.page.close();
  await ada.sees("away");
  const lines = (await spoken()).map((line) => line.trim());
  expect(lines.filter((line) => !line.endsWith("turn"))).toEqual([
    "Bo joined. You are X.",
    "You played row 1, column 1.",
    "Bo played row 2, column 1.",
    "That cell is already taken.",
    "That cell is already taken.",
    "You played row 1, column 2.",
    "Bo played row 2, column 2.",
    "You win!",
    "You played row 1, column 3.",
    "Bo would like a rematch.",
    "Bo is away.",
  ]);
});

test("a move shows at once as pending, and the title says whose turn it is", async ({ match }) => {
  const { ada, bo } = await match();
  await expect(ada.page).toHaveTitle(/^Your turn · Bo joined/);
  const rightAfter = await ada.cell(5).evaluate((cell) => (cell.click(), cell.ariaLabel));
  expect(rightAfter).toBe("Row 2, column 2, X, pending");
  await expect(bo.page).toHaveTitle(/^Your turn/);
  await expect(ada.page).toHaveTitle(/^Bo’s turn/);
});

test("moves make a sound until they are muted, which is remembered", async ({ visit, relay }) => {
  const count = () => {
    const { start } = OscillatorNode.prototype;
    window.notes = 0;
    OscillatorNode.prototype.start = function (...args) {
      window.notes += 1;
      start.apply(this, args);
    };
  };
  const both = await visit(`${relay.url}#local`, {
    prepare: (context) => context.addInitScript(count),
  });
  await play(both, both, "12");
  expect(await both.page.evaluate(() => window.notes)).toBe(2);
  await both.press("Mute");
  await both.page.reload();
  await play(both, both, "34");
  expect(await both.page.evaluate(() => window.notes)).toBe(0);
});

test("marks draw themselves unless motion is reduced, and keep to forced colours", async ({
  visit,
  relay,
}) => {
  const both = await visit(`${relay.url}#local`, { reducedMotion: "no-preference" });
  await play(both, both, "1");
  const style = (name) =>
    both
      .cell(1)
      .locator(".x")
      .evaluate((mark, name) => getComputedStyle(mark)[name], name);
  expect(await style("animationName")).toBe("draw");
  await both.page.emulateMedia({ reducedMotion: "reduce", forcedColors: "active" });
  expect([await style("animationName"), await style("stroke")]).toEqual(["none", "rgb(0, 0, 0)"]);
});

test("a double click or a held key does not reach the screen that it brings up", async ({
  visit,
}) => {
  const both = await visit();
  await both.button("Two players here").click();
  await both.cell(5).hover();
  await both.page.mouse.down({ clickCount: 2 });
  await both.page.mouse.up({ clickCount: 2 });
  await both.seesBoard("... ... ...");
  await play(both, both, "14253");
  await both.button("Play Again").focus();
  for (let repeats = 0; repeats < 3; repeats += 1) await both.page.keyboard.down("Enter");
  await both.seesBoard("... ... ...");
});

test("Enter twice on Play Again makes no move, and a quick second click on a cell does", async ({
  match,
}) => {
  const { ada, bo } = await match();
  await bo.click(4);
  await play(ada, bo, "1");
  await bo.page.mouse.down({ clickCount: 2 });
  await bo.page.mouse.up({ clickCount: 2 });
  await ada.seesCell(4, "O");
  await play(ada, bo, "253");
  await ada.button("Play Again").press("Enter");
  await expect(ada.cell(3)).toBeFocused();
  await ada.page.keyboard.press("Enter");
  await ada.seesBoard("... ... ...");
});

test("the Enter that confirms a name in an input method submits nothing", async ({ visit }) => {
  const ada = await visit();
  const enter = (keyCode) =>
    ada.field("Your name").dispatchEvent("keydown", { key: "Enter", keyCode });
  await ada.field("Your name").fill("李雷");
  await enter(229);
  await expect(ada.status).toHaveText(/No account\.\s*$/);
  await enter(13);
  await ada.sees("Waiting for a friend");
});

test("a browser's translation outlasts heartbeats, and leaves names and codes alone", async ({
  visit,
  relay,
}) => {
  const ada = await visit(relay.url, { prepare: (context) => context.clock.install() });
  const link = await ada.invite();
  await expect(ada.page.getByText(/^[0-9A-Z]{4} [0-9A-Z]{4}$/)).toHaveAttribute("translate", "no");
  await (await visit(link)).join();
  await expect(ada.status.getByText("Bo", { exact: true })).toHaveAttribute("translate", "no");
  await ada.status.getByText("Your turn").evaluate((node) => (node.textContent = "Din tur"));
  await ada.page.clock.runFor(4500);
  await ada.press("Mute");
  await ada.sees("Din tur");
});

test("sound comes back after an interruption", async ({ visit, relay }) => {
  const spy = () => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.audio = this;
      }
    };
  };
  const both = await visit(`${relay.url}#local`, {
    prepare: (context) => context.addInitScript(spy),
  });
  await play(both, both, "1");
  await both.page.evaluate(() => window.audio.suspend());
  await play(both, both, "2", "O");
  await expect.poll(() => both.page.evaluate(() => window.audio.state)).toBe("running");
});
