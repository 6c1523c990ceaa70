// The console against the page.
import { expect, test } from "./support/fixtures.js";
import { binary } from "./support/processes.js";

/** The page's side of a game that X wins along the top row, and that O plays along the middle. */
async function winAsX(ada) {
  for (const digit of "123") await ada.cell(digit).click();
  await ada.sees("You win!");
}

test("player2 hosts a browser that presses Quick match", async ({ visit, run }) => {
  const moves = ["2 1", "2 2", "2 1", "2 2"];
  const host = run(binary("tictactoe"), ["player2", "--host", "127.0.0.1", "--port", "0"]).types(
    ...moves,
  );
  const [url] = await host.says(/http:\S+/);
  const ada = await visit(url);
  const late = await visit(url);
  await ada.enter("Ada", "Quick match");
  await winAsX(ada);
  await late.enter("Cy", "Quick match");
  await late.sees("busy");
  await ada.press("Play Again");
  await winAsX(ada);
  await ada.press("Fun Times");
  await ada.seesStatistics("Ada", "Ada", 2, 2, 0, 0);
  expect(await host.exited).toEqual([0, null]);
  expect(host.output).toContain(
    "Player: player2\nLast move by: Ada\nGames played: 2\nWins: 0\nLosses: 2\n",
  );
});

test("player2's page opens on the game that it hosts", async ({ visit, run }) => {
  const options = "--host 127.0.0.1 --port 0 --variant ultimate --computer easy";
  const [url] = await run(binary("tictactoe"), ["player2", ...options.split(" ")]).says(/http:\S+/);
  const ada = await visit(url);
  await ada.enter("Ada", "Quick match");
  await expect(ada.at(9, 9)).toBeVisible();
});

test("player1 meets a browser on a relay", async ({ visit, relay, run }) => {
  const bo = await visit();
  await bo.enter("Bo", "Quick match");
  await bo.sees("Finding an opponent");
  const ada = run(binary("tictactoe"), ["player1"]).types(
    relay.url,
    "Ada",
    "1 1",
    "1 2",
    "1 3",
    "n",
  );
  for (const digit of "45") await bo.cell(digit).click();
  await bo.seesStatistics("Bo", "Ada", 1, 0, 1, 0);
  await ada.says(/Wins: 1\n/);
});
