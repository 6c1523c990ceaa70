// What each earlier release's own relay and page stored, opened by today's: the database, the
// browser's storage, history entries and links. Only what a person sees is checked.
import fs from "node:fs";
import { expect, test } from "../support/fixtures.js";
import { TIE, X_WINS, play } from "../support/player.js";
import { binary } from "../support/processes.js";
import { releases } from "../support/releases.js";
import { enter, host, standings } from "../support/tournament.js";

/** The row and column of each move of a short win for X. */
const WINS = {
  Vanishing: "11 21 12 22 33 13 31 11 32",
  Ultimate: "21 41 22 44 23 47 24 42 25 45 26 48 27 43 28 46 29",
};

/** Declares a test for each release, whose relay is running on a new database as the test begins. */
function forEachRelease(title, since, declare) {
  for (const old of releases(since)) {
    test.describe(old.name, () => {
      test.beforeEach(async ({ relay }, info) => {
        await relay.kill();
        fs.mkdirSync(info.outputPath("old"));
        Object.assign(relay, { binary: old.relay, data: info.outputPath("old/relay.db") });
        await relay.start();
      });
      test(title, declare);
    });
  }
}

/** Replaces the relay with today's, on the same port and database. */
async function upgrade(relay) {
  await relay.kill();
  relay.binary = binary("relay");
  await relay.start();
}

/**
 * Upgrades while the players' tabs are on another site, so that no old page is left running, and
 * then has each go Back to its history entry. `meanwhile` runs just before they do.
 */
async function upgradeAndReturn(relay, players, meanwhile = () => {}) {
  for (const { page } of players) await page.goto("about:blank");
  await upgrade(relay);
  meanwhile();
  const [build] = (await (await fetch(relay.url)).text()).match(/\w{12}\/web\.js/);
  for (const { page } of players) {
    // Back shows a cached page without asking whether it is current.
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
    await page.goBack();
    expect(await page.content(), "today's page, and no stored copy of the old one").toContain(
      build,
    );
  }
}

/** Closes a player's tab and opens Home in a new one, which has the storage and no history entry. */
async function reopen(player, relay) {
  await player.page.close();
  return player.newTab(relay.url);
}

const follow = ({ page }, name) => page.getByRole("link", { name }).click();
const seesMark = (player, [row, column], mark) =>
  expect(player.at(row, column)).toHaveAccessibleName(
    new RegExp(`column ${column}, ${mark}(?!, pending)`),
  );
const marks = ({ page }) => page.getByRole("button", { name: /^Row \d, column \d, [XO]/ });

/** Plays `moves`, the first of which is X's. */
async function playMoves(x, o, moves) {
  for (const [turn, move] of moves.entries()) {
    await [x, o][turn % 2].at(...move).click();
    await seesMark([o, x][turn % 2], move, "XO"[turn % 2]);
  }
}

async function privateLink(player, ...answers) {
  await player.fromMenu("Continue on another device");
  for (const answer of answers) await player.answer(answer);
  const link = await player.field("Private link").inputValue();
  await player.answer("Close");
  return link;
}

forEachRelease("a match, its seats and its totals survive", 1, async ({ match, relay }) => {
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
  await follow(home, "Resume with Ada");
  await expect(home.page).toHaveURL(link);
  await ada.press("Fun Times");
  await home.seesStatistics("Bo", "Ada", 2, 0, 1, 1);
});

forEachRelease(
  "every other screen's address and history entry opens",
  1,
  async ({ visit, relay }) => {
    const inviter = await visit();
    const waiter = await visit();
    const local = await visit();
    const solo = await visit();
    const invite = await inviter.invite();
    await waiter.enter("Cy", "Quick match");
    await waiter.sees("Finding an opponent");
    await local.enter("Di", "Two players here");
    await play(local, local, X_WINS);
    await local.press("Review");
    const review = await local.field("Review link").inputValue();
    await local.press("Back to the match");
    await local.sees("Di wins");
    await solo.press("Play the computer");
    await solo.cell(5).click();
    await solo.sees("Computer played");
    await upgrade(relay);

    for (const player of [inviter, waiter, local, solo]) await player.page.reload();
    await waiter.sees("Finding an opponent");
    await local.sees("Di wins");
    await solo.seesCell(5, "X");
    await expect(marks(solo)).toHaveCount(2);
    await (await visit(review)).sees("After move 1 of 5");
    await (await visit(invite)).join();
    await inviter.sees("Bo joined");
  },
);

forEachRelease("two tabs of one browser return to their own seats", 1, async ({ visit, relay }) => {
  const ada = await visit();
  const bo = await ada.newTab(await ada.invite());
  await bo.join();
  await play(ada, bo, "14");
  await upgradeAndReturn(relay, [ada, bo]);
  await play(ada, bo, "253");
  await ada.sees("You win!");
  await bo.sees("Ada wins");
});

forEachRelease(
  "the totals of ended matches and of games against the computer add up",
  1,
  async ({ match, relay }) => {
    const { ada, bo } = await match();
    await play(ada, bo, X_WINS);
    await ada.press("Fun Times");
    await bo.press("New match");
    await bo.page.goto(`${relay.url}#computer=X-perfect`);
    await expect(async () => {
      await bo.page
        .getByRole("button", { name: /empty$/, disabled: false })
        .first()
        .click({ timeout: 500 })
        .catch(() => {});
      expect(await bo.status.textContent()).toContain("Computer wins");
    }).toPass({ intervals: [20] });
    await upgrade(relay);
    await (await reopen(ada, relay)).seesTotals(1, 0, 0);
    await (await reopen(bo, relay)).seesTotals(0, 2, 0);
  },
);

for (const [game, win] of Object.entries(WINS)) {
  const all = win.split(" ").map((move) => [...move].map(Number));

  forEachRelease(
    `a match of ${game} on a clock goes on, from a history entry and a private link`,
    2,
    async ({ match, visit, relay }) => {
      const { ada, bo } = await match({ game, clock: "60 seconds" });
      await playMoves(ada, bo, all.slice(0, 8));
      const seat = await privateLink(bo);
      await bo.page.close();
      await upgradeAndReturn(relay, [ada]);
      await expect(ada.page.getByRole("timer")).toBeVisible();
      const laptop = await visit(seat);
      await playMoves(ada, laptop, all.slice(8));
      await ada.sees("You win!");
      await laptop.sees("Ada wins");
    },
  );

  forEachRelease(
    `${game} on one device goes on, and its review link opens`,
    2,
    async ({ visit, relay }) => {
      const both = await visit();
      await both.choose(game);
      await both.openOptions();
      await both.field("Second player’s name").fill("李雷");
      await both.enter("José", "Two players here");
      await playMoves(both, both, all);
      await both.press("Review");
      const review = await both.field("Review link").inputValue();
      await both.press("Back to the match");
      await both.press("Play Again");
      await both.at(2, 2).click();
      await both.sees("José’s turn");
      await upgradeAndReturn(relay, [both]);
      await seesMark(both, [2, 2], "O");

      const home = await reopen(both, relay);
      await follow(home, new RegExp(`Resume on this device.*${game}`));
      await seesMark(home, [2, 2], "O");
      await home.endMatch();
      await home.seesStatistics("José", "李雷", 2, 1, 0, 0, "李雷", "李雷", 2, 0, 1, 0);
      await (await visit(review)).sees(new RegExp(`After move \\d+ of ${all.length}`));
    },
  );
}

forEachRelease(
  "a match against the computer keeps its level, side and resignation",
  2,
  async ({ visit, relay }) => {
    const ada = await visit();
    await ada.choose("Ultimate");
    await ada.select("Level", "Easy");
    await ada.openOptions();
    await ada.select("Play as", "O");
    await ada.enter("Ada", "Play the computer");
    await ada.sees("Computer played");
    await ada.fromMenu("Resign");
    await ada.answer("Resign");
    await ada.press("Play Again");
    await ada.at(5, 5).click();
    await expect(marks(ada)).toHaveCount(2);
    const address = ada.page.url();
    await upgrade(relay);

    const home = await reopen(ada, relay);
    await home.seesTotals(0, 1, 0);
    await follow(home, "Resume with the computer");
    await expect(home.page).toHaveURL(address);
    await seesMark(home, [5, 5], "O");
    await expect(marks(home)).toHaveCount(2);
    await expect(home.page.getByRole("region", { name: "Players and score" })).toContainText(
      /Computer.*1 – 0.*Ada/s,
    );
  },
);

forEachRelease(
  "a seat that was given and never confirmed is found from Home",
  2,
  async ({ visit, relay }) => {
    let losesReplies = false;
    const carry = (socket) =>
      socket.connectToServer().onMessage((reply) => losesReplies || socket.send(reply));
    const ada = await visit();
    const bo = await visit(await ada.invite(), {
      prepare: (context) => context.routeWebSocket("**/ws", carry),
    });
    await bo.sees("invited you");
    losesReplies = true;
    await bo.enter("Bo", "Join");
    await ada.sees("Bo joined");
    await expect(bo.cell(1)).toBeHidden();
    await bo.page.close();
    await upgradeAndReturn(relay, [ada]);
    losesReplies = false;

    const home = await bo.newTab(relay.url);
    await follow(home, "Resume with Ada");
    await play(ada, home, "51");
  },
);

forEachRelease(
  "a move and an invite that the relay never got are sent from their history entries",
  2,
  async ({ match, visit, cable, relay }) => {
    const network = await cable();
    const { ada, bo } = await match({ adaAt: network.url });
    const cy = await visit(network.url);
    await cy.choose("Vanishing");
    network.up = "lose";
    await ada.click(5);
    await ada.seesCell(5, "X, pending");
    await cy.enter("Cy", "Invite a friend");
    await cy.sees("Connecting");
    await upgradeAndReturn(relay, [ada, bo, cy], () => network.mend());
    await bo.seesBoard("... .X. ...");
    await cy.sees("Waiting for a friend");
    await expect(cy.page.getByRole("main")).toContainText("Only your last three marks stay");
  },
);

forEachRelease(
  "an offer of a new match can be accepted, and Home then lists that match",
  2,
  async ({ match, relay }) => {
    const { ada, bo } = await match();
    await play(ada, bo, X_WINS);
    await ada.press("Fun Times");
    await bo.press("Ultimate");
    await ada.sees("Bo offers a new match of Ultimate.");
    await upgradeAndReturn(relay, [ada, bo]);
    await ada.press("Accept");
    await ada.at(9, 9).click();
    await seesMark(bo, [9, 9], "X");
    const home = await reopen(bo, relay);
    await follow(home, "Resume with Ada");
    await seesMark(home, [9, 9], "X");
  },
);

forEachRelease(
  "a cleared history stays cleared, and counts only later games",
  2,
  async ({ match, relay }) => {
    const { ada, bo } = await match();
    await play(ada, bo, X_WINS);
    const home = await ada.newTab(relay.url);
    await home.press("Clear history");
    await home.answer("Clear");
    await ada.press("Play Again");
    await play(ada, bo, TIE);
    await home.seesTotals(0, 0, 1);
    await upgradeAndReturn(relay, [ada, home]);
    await ada.sees("a tie");
    await home.seesTotals(0, 0, 1);
  },
);

forEachRelease(
  "the game, the level, a generated name, muted reactions and the language are remembered",
  2,
  async ({ visit, relay }) => {
    const ada = await visit();
    await ada.choose("Vanishing");
    await ada.select("Level", "Easy");
    const name = await ada.field("Your name").getAttribute("placeholder");
    await (await visit(await ada.invite(""))).join();
    await ada.press("Reactions and more");
    await ada.field("Mute my opponent’s reactions").check();
    const jurgen = await visit();
    await jurgen.select("Language", "Deutsch");
    await jurgen.sees("Drei");
    await upgrade(relay);

    await (await reopen(jurgen, relay)).sees("Drei");
    const home = await reopen(ada, relay);
    await expect(home.page.getByRole("radio", { name: "Vanishing" })).toBeChecked();
    await expect(
      home.page.getByRole("combobox", { name: "Level" }).locator("option:checked"),
    ).toHaveText("Easy");
    await expect(home.field("Your name")).toHaveAttribute("placeholder", name);
    await follow(home, "Resume with Bo");
    await home.press("Reactions and more");
    await expect(home.field("Mute my opponent’s reactions")).toBeChecked();
  },
);

forEachRelease(
  "a tournament under way goes on, for its host, its entrants and a latecomer",
  2,
  async ({ visit, relay }) => {
    const { teacher, link } = await host(visit, "Classic");
    const pupils = [await enter(visit, link, "Ada"), await enter(visit, link, "Bo")];
    const control = await privateLink(teacher, "Show the private link");
    await teacher.press("Start");
    const xThenO = async () => {
      for (const pupil of pupils) await expect(marks(pupil)).toHaveCount(0);
      for (const pupil of pupils) await pupil.sees(/Your turn|’s turn/);
      return (await pupils[0].status.textContent()).includes("Your turn")
        ? pupils
        : pupils.toReversed();
    };
    await play(...(await xThenO()), X_WINS);
    const [x, o] = await xThenO();
    await play(x, o, "14");
    await o.page.close();
    await upgradeAndReturn(relay, [teacher, x]);

    await teacher.sees("The tournament is on");
    await expect(standings(teacher)).toHaveText([/^1\D+2100/, /^2\D+0001/]);
    const returned = await o.newTab(relay.url);
    await follow(returned, "Return to the tournament");
    await play(x, returned, "253");
    await expect(standings(teacher)).toHaveText([/^1\D+2101/, /^1\D+2101/]);
    await enter(visit, link, "Cy");
    const home = await reopen(teacher, relay);
    await follow(home, "Return to your tournament as host");
    await expect(standings(home)).toHaveCount(3);
    const laptop = await visit(control);
    await laptop.press("Finish early");
    await laptop.answer("Finish now");
    await home.sees("The tournament is over");
  },
);
