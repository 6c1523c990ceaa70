// The first release's own programs against today's, and what they stored.
import fs from "node:fs";
import { expect, test } from "./support/fixtures.js";
import { TIE, X_WINS, play } from "./support/player.js";
import { Program, binary, released } from "./support/processes.js";

/** Replaces the relay with the released one, on a database of its own making. */
async function goBack(relay) {
  await relay.kill();
  fs.mkdirSync(`${relay.data}.old`);
  Object.assign(relay, { binary: released("relay"), data: `${relay.data}.old/relay.db` });
  await relay.start();
}

async function upgrade(relay) {
  await relay.kill();
  relay.binary = binary("relay");
  await relay.start();
}

test("the released console plays today's page through today's relay", async ({ visit }) => {
  const ada = await visit();
  const bo = new Program(released("tictactoe"), ["join", await ada.invite()]).types("Bo", "2 1", "2 2");
  try {
    for (const digit of "123") await ada.cell(digit).click();
    await bo.says(/Ada wins/);
    await ada.press("Fun Times");
    await bo.says(/Player: Bo\nLast move by: Ada\nGames played: 1\nWins: 0\nLosses: 1\n/);
  } finally {
    await bo.stop();
  }
});

for (const [whose, host, caller] of [["today's", binary, released], ["the released", released, binary]]) {
  test(`${whose} player2 hosts the other's player1`, async () => {
    const programs = [new Program(host("tictactoe"), ["player2", "--host", "127.0.0.1", "--port", "0"])];
    try {
      const [url] = await programs[0].types("2 1", "2 2").says(/http:\S+/);
      programs.push(new Program(caller("tictactoe"), ["player1"]).types(url, "Ada", "1 1", "1 2", "1 3", "n"));
      await programs[0].says(/Losses: 1\n/);
      await programs[1].says(/Wins: 1\n/);
    } finally {
      await Promise.all(programs.map((program) => program.stop()));
    }
  });
}

test("a match, its database, storage and history entries survive an upgrade", async ({ match, relay }) => {
  await goBack(relay);
  const { ada, bo, link } = await match();
  await play(ada, bo, X_WINS);
  await ada.press("Play Again");
  await play(ada, bo, "51");
  await ada.press("Mute");
  await upgrade(relay);

  // Bo's tab is still the released page.
  await ada.page.reload();
  await ada.seesBoard("O.. .X. ...");
  await expect(ada.button("Mute")).toHaveAttribute("aria-pressed", "true");
  await play(ada, bo, TIE.slice(2));
  await bo.page.close();
  await ada.sees("Bo is away");
  const home = await bo.newTab(relay.url);
  await expect(home.field("Your name")).toHaveValue("Bo");
  await home.seesTotals(0, 1, 1);
  await home.page.getByRole("link", { name: "Resume with Ada" }).click();
  await expect(home.page).toHaveURL(link);
  await ada.press("Fun Times");
  await home.seesStatistics("Bo", "Ada", 2, 0, 1, 1);
});

test("every other screen's released address and history entry still opens", async ({ visit, relay }) => {
  await goBack(relay);
  const [host, waiter, local, solo] = [await visit(), await visit(), await visit(), await visit()];
  const invite = await host.invite();
  await waiter.enter("Cy", "Quick match");
  await waiter.sees("Finding an opponent");
  await local.enter("Di", "Two players here");
  await play(local, local, X_WINS);
  await local.press("Review");
  const review = await local.field("Review link").inputValue();
  await local.press("Back to the match");
  await solo.press("Play the computer");
  await solo.cell(5).click();
  await solo.sees("Computer played");
  await upgrade(relay);

  for (const player of [host, waiter, local, solo]) await player.page.reload();
  await waiter.sees("Finding an opponent");
  await local.sees("Di wins");
  await solo.seesCell(5, "X");
  await expect(solo.page.locator("#board [data-mark]")).toHaveCount(2);
  await (await visit(review)).sees("After move 1 of 5");
  await (await visit(invite)).join();
  await host.sees("Bo joined");
});
