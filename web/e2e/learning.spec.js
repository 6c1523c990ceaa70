// The computer, and reviews.
import { expect, test } from "./support/fixtures.js";
import { X_WINS, play } from "./support/player.js";

test("the perfect computer opens as X and does not lose, and the game is counted once", async ({ visit }) => {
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

test("a review names the losing move and has a link that needs no room", async ({ match, visit }) => {
  const { ada, bo } = await match();
  await play(ada, bo, "14");
  await expect(bo.button("Review")).toBeHidden();
  await expect(bo.page.getByRole("button", { name: /wins|ties|loses/ })).toHaveCount(0);
  await play(ada, bo, X_WINS.slice(2));
  await bo.press("Review");
  const link = await bo.field("Review link").inputValue();
  expect(bo.page.url()).toBe(link);

  const sockets = [];
  const prepare = (context) => context.on("page", (page) => page.on("websocket", (ws) => sockets.push(ws)));
  const reader = await visit(link, { prepare });
  const lesson = /Move 2 threw the game away: O played row 2, column 1.*Better was row 2, column 2/;
  await expect(reader.page.getByText(lesson)).toBeVisible();
  await reader.seesCell(5, "empty, ties");
  await reader.seesCell(4, "empty, loses");
  await reader.press("Next move");
  await reader.sees("O played row 2, column 1");
  await reader.seesCell(2, "empty, wins");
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

test("a player who is reviewing hears of a rematch wish", async ({ match }) => {
  const { ada, bo } = await match();
  await play(ada, bo, X_WINS);
  await ada.press("Review");
  await bo.press("Play Again");
  await ada.sees("Bo would like a rematch");
});

test("the computer does not move behind the dialog", async ({ visit, relay }) => {
  const ada = await visit(relay.url, { prepare: (context) => context.clock.install() });
  await ada.press("Play the computer");
  await ada.page.clock.pauseAt(Date.now() + 600_000);
  await ada.click(5);
  await ada.page.goBack();
  await expect(ada.button("Stay")).toBeVisible();
  await ada.page.clock.runFor(5000);
  await expect(ada.page.locator("#board [data-mark]")).toHaveCount(1);
  await ada.press("Stay");
  await ada.page.clock.runFor(5000);
  await ada.sees("Computer played");
});
