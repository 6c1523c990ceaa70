// Back and Forward, and what the browser remembers.
import { expect, test } from "./support/fixtures.js";
import { TIE, X_WINS, play } from "./support/player.js";

test("Back asks before leaving a game with a clock, and Forward returns to it", async ({
  match,
}) => {
  const { ada, bo, link } = await match({ clock: "60 seconds" });
  await play(ada, bo, "51");
  await ada.page.goBack();
  await ada.press("Stay");
  await expect(ada.page).toHaveURL(link);
  await play(ada, bo, "92");
  await ada.page.goBack();
  await ada.press("Leave");
  await ada.sees("Three in a row");
  await bo.sees("Ada is away");
  await ada.page.goForward();
  await play(ada, bo, "3");
});

test("a guest who came by link is asked too, until the game is over", async ({ match }) => {
  const { ada, bo, link } = await match({ clock: "60 seconds" });
  await play(ada, bo, "1425");
  await bo.page.goBack();
  await expect(bo.page.getByRole("dialog")).toContainText("Leave this game?");
  await ada.click(3);
  await expect(bo.page.getByRole("dialog")).toBeHidden();
  await bo.sees("Ada wins");
  await expect(bo.page).toHaveURL(link);
});

test("a quick match that was cancelled is not begun again by Forward", async ({ visit, relay }) => {
  const ada = await visit();
  await ada.enter("Ada", "Quick match");
  await ada.press("Cancel");
  await expect.poll(() => ada.page.evaluate(() => window.navigation.canGoForward)).toBe(true);
  await ada.page.goForward();
  await expect(ada.page).toHaveURL(relay.url);
  await ada.sees("No account");
});

test("Back starts the screen that it leads to at its top", async ({ visit, relay }) => {
  const both = await visit(`${relay.url}#local`, { viewport: { width: 320, height: 400 } });
  await play(both, both, X_WINS);
  await both.press("Review");
  await both.press("Back to the match");
  await both.sees("wins");
  await both.page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await both.page.evaluate(() => scrollY)).toBe(0);
});

test("Fun Times asks first in the middle of a game, and Escape says no", async ({ match }) => {
  const { ada, bo } = await match();
  await expect(ada.button("Fun Times")).toBeHidden();
  await ada.fromMenu("Fun Times");
  await expect(ada.page.getByRole("dialog")).toContainText("End the match?");
  await ada.page.keyboard.press("Escape");
  await expect(ada.button("Reactions and more")).toBeFocused();
  await play(ada, bo, "5");
});

test("home lists unfinished matches and counts each game once", async ({ match, relay }) => {
  const { ada, bo } = await match();
  await play(ada, bo, X_WINS);
  await ada.page.reload();
  await ada.press("Play Again");
  await play(ada, bo, TIE);
  await ada.page.reload();
  await ada.sees("a tie");
  const home = await ada.newTab(relay.url);
  await expect(home.field("Your name")).toHaveValue("Ada");
  await home.seesTotals(1, 0, 1);
  await home.page.getByRole("link", { name: "Resume with Bo" }).click();
  await home.sees("a tie");
  await home.page.goBack();
  await home.seesTotals(1, 0, 1);

  await home.press("Clear history");
  await home.page.getByRole("dialog").getByRole("button", { name: "Clear" }).click();
  await expect(home.page.getByRole("region", { name: "On this browser" })).toBeHidden();
  await expect(home.page.locator("#headline")).toBeFocused();
  await ada.press("Play Again");
  await play(ada, bo, TIE);
  await home.seesTotals(0, 0, 1);
  await ada.press("Fun Times");
  await expect(home.page.getByRole("link", { name: /Resume/ })).toHaveCount(0);
});

test("version 1 of the storage opens whole, and corrupt entries are passed over", async ({
  visit,
  cable,
}) => {
  // Once the relay says that it has no such room, its row goes.
  const link = Object.assign(await cable(), { blocksSockets: true });
  const ada = await visit(link.url);
  await ada.isAtHome();
  await ada.page.evaluate(() => {
    const entries = {
      name: "José",
      muted: "1",
      computer: "1/2/3",
      "seat:aaaaaaaaaaaaaaaaaaaaaa": `K7QM2XAB X open ${Math.floor(Date.now() / 1000)} 5/4/3 1/1/1 Bo`,
      "seat:dddddddddddddddddddddd": "K7QM2XAE X open 1700000000 0/0/0 0/0/0 LongAgo",
      "seat:bbbbbbbbbbbbbbbbbbbbbb": "K7QM2XAC O over 1798000001 10/0/0 0/0/0 Cy",
      "seat:c": "K7QM2XAD O open 99999999999999999999 -1/é {",
      "seat:": "\ud800",
    };
    for (const [key, value] of Object.entries(entries))
      localStorage[`tictactoe.v1:/:${key}`] = value;
    history.replaceState({ not: "a memo" }, "");
  });
  await ada.page.reload();
  await ada.seesTotals(15, 5, 5);
  await expect(ada.field("Your name")).toHaveValue("José");
  await expect(ada.button("Mute")).toHaveAttribute("aria-pressed", "true");
  await expect(ada.page.getByRole("link", { name: /Resume/ })).toContainText([
    "Classic · you 5, Bo 4",
  ]);
  link.mend();
  await expect(ada.page.getByRole("link", { name: /Resume/ })).toHaveCount(0);
  await ada.seesTotals(15, 5, 5);
  await ada.invite();
});

test("with storage blocked, a match is played and survives a reload", async ({ match }) => {
  const block = () => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get });
  };
  const { ada, bo } = await match({ prepare: (context) => context.addInitScript(block) });
  await play(ada, bo, "14");
  await ada.page.reload();
  await play(ada, bo, "253");
  await ada.sees("You win!");
});
