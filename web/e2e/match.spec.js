// Two browsers play through the relay.
import { expect, test } from "./support/fixtures.js";
import { O_WINS, TIE, X_WINS, play } from "./support/player.js";

test("a quick match of three games ends in mirrored statistics", async ({ visit, relay }) => {
  const ada = await visit(relay.url, { reducedMotion: "no-preference" });
  const bo = await visit();
  await ada.enter("Ada", "Quick match");
  await ada.sees("Finding an opponent");
  await bo.enter("Bo", "Quick match");
  await ada.sees("Bo joined");
  await bo.sees("Ada’s turn");

  for (const [game, forAda, forBo, score] of [
    [X_WINS, "You win!", "Ada wins", "1 – 0"],
    [TIE, "It’s a tie", "It’s a tie", "1 – 0"],
    [O_WINS, "Bo wins", "You win!", "1 – 1"],
  ]) {
    await play(ada, bo, game);
    await ada.sees(forAda);
    await bo.sees(forBo);
    await bo.sees("Ada is choosing");
    for (const { page } of [ada, bo]) {
      const players = page.getByRole("region", { name: "Players and score" });
      await expect(players).toContainText(new RegExp(`Ada.*${score}.*Bo`, "s"));
      await expect(page.locator("[data-winning]")).toHaveCount(game === TIE ? 0 : 3);
    }
    await ada.press(game === O_WINS ? "Fun Times" : "Play Again");
  }
  await ada.seesStatistics("Ada", "Bo", 3, 1, 1, 1);
  await bo.seesStatistics("Bo", "Bo", 3, 1, 1, 1);
});

test("two tabs of one browser play each other, and its totals count the game once", async ({
  visit,
}) => {
  const ada = await visit();
  const bo = await ada.newTab(await ada.invite());
  await bo.join();
  await play(ada, bo, "14");
  await Promise.all([ada.page.reload(), bo.page.reload()]);
  await play(ada, bo, "253");
  await bo.sees("Ada wins");
  await bo.page.getByRole("link", { name: "Tic-tac-toe" }).click();
  await bo.seesTotals(1, 0, 0);
});

test("a code is read aloud and typed in, and a wrong one is explained", async ({ visit }) => {
  const ada = await visit();
  const bo = await visit();
  await ada.invite();
  const spoken = await ada.page.getByText(/^[0-9A-Z]{4} [0-9A-Z]{4}$/).textContent();
  for (const [name, code, text] of [
    ["Bo", "K7", "8 letters and digits"],
    ["Bo", "0000 0000", "no room with that code"],
    ["<b>Bo</b>", spoken, "letters and digits only"],
    ["Bo", spoken.toLowerCase(), "You are O, against Ada"],
  ]) {
    await bo.field("Room code").fill(code);
    await bo.enter(name, "Join");
    await bo.sees(text);
  }
  await play(ada, bo, "5");
});

test("player 2 asks for a rematch, and still sees how the last game ended", async ({ match }) => {
  const { ada, bo } = await match();
  await play(ada, bo, X_WINS);
  await bo.press("Play Again");
  await ada.sees("Bo would like a rematch");
  await bo.seesBoard("XXX OO. ...");
  await ada.press("Play Again");
  await bo.seesBoard("... ... ...");
  await expect(bo.page.getByText("Ada won the last game")).toBeVisible();
  await expect(bo.page.getByRole("img", { name: "X, X, X, O, O, empty" })).toBeVisible();
});

test("an unreachable relay is reported, with a way to try again", async ({ visit, relay }) => {
  const ada = await visit(relay.url, { prepare: (context) => context.clock.install() });
  await ada.isAtHome();
  await relay.kill();
  // With its timers stopped, only the button can make the page try again.
  await ada.page.clock.pauseAt(Date.now() + 600_000);
  await ada.enter("Ada", "Quick match");
  await ada.sees("can’t be reached");
  await relay.start();
  await ada.press("Try again");
  await ada.sees("Finding an opponent");
});

test("two players share one device, across a reload", async ({ visit }) => {
  const both = await visit();
  await both.enter("<i>Ada", "Two players here");
  await play(both, both, "14");
  await both.page.reload();
  await play(both, both, "253");
  await both.sees("<i>Ada wins");
  await both.press("Play Again");
  await play(both, both, TIE);
  await both.press("Fun Times");
  await both.seesStatistics("<i>Ada", "<i>Ada", 2, 1, 0, 1, "Player2", "<i>Ada", 2, 0, 1, 1);
});
