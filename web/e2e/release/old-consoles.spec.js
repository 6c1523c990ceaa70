// Each earlier release's own console, against today's relay, page and console.
import { expect, test } from "../support/fixtures.js";
import { binary } from "../support/processes.js";
import { GAMES, releases } from "../support/releases.js";
import { host, standings } from "../support/tournament.js";

const TODAY = { name: "today", binary };
const ADA_WON = /Player: Ada\nLast move by: Ada\nGames played: 1\nWins: 1\nLosses: 0\n/;
const BO_LOST = /Player: Bo\nLast move by: Ada\nGames played: 1\nWins: 0\nLosses: 1\n/;

const typed = (moves) => moves.map((move) => move.join(" "));
const bothWays = (old) => [[old, TODAY], [TODAY, old]];

for (const { game, since, x, o } of GAMES) {
  // The first release has no such option.
  const variant = game === "Classic" ? [] : ["--variant", game.toLowerCase()];

  for (const old of releases({ since })) {
    test(`${game}: ${old.name}'s console joins today's page`, async ({ visit, run }) => {
      const ada = await visit();
      await ada.choose(game);
      const bo = run(old.binary("tictactoe"), ["join", await ada.invite()]).types("Bo", ...typed(o));
      for (const move of x) await ada.at(...move).click();
      await bo.says(/Ada wins/);
      await ada.press("Fun Times");
      await bo.says(BO_LOST);
    });

    for (const [first, second] of bothWays(old)) {
      test(`${game}: ${first.name}'s player1 calls ${second.name}'s player2`, async ({ run }) => {
        const bo = run(second.binary("tictactoe"), ["player2", "--host", "127.0.0.1", "--port", "0", "--name", "Bo", ...variant]);
        const [url] = await bo.types(...typed(o)).says(/http:\S+/);
        const ada = run(first.binary("tictactoe"), ["player1", ...variant]).types(url, "Ada", ...typed(x), "n");
        await ada.says(ADA_WON);
        await bo.says(BO_LOST);
      });
    }
  }

  for (const [first, second] of releases({ since: 2 }).flatMap(bothWays)) {
    test(`${game}: ${first.name}'s console invites ${second.name}'s`, async ({ relay, run }) => {
      const ada = run(first.binary("tictactoe"), ["invite", "--host", relay.url, "--name", "Ada", ...variant]);
      const [link] = await ada.types(...typed(x), "n").says(/http:\S+#room=\w{8}/);
      const bo = run(second.binary("tictactoe"), ["join", link, "--name", "Bo"]).types(...typed(o));
      await ada.says(ADA_WON);
      await bo.says(BO_LOST);
    });
  }

  for (const [old, length] of releases({ since: 2 }).flatMap((old) => [[old, "10 minutes"], [old, "Everyone plays 15 games"]])) {
    test(`${game}: ${old.name}'s console plays in today's tournament, and watches it: ${length}`, async ({ visit, run }) => {
      const { teacher, link } = await host(visit, game, length);
      const bot = run(old.binary("tictactoe"), ["join", link, "--name", "Old", "--computer", "easy"]);
      const watcher = run(old.binary("tictactoe"), ["watch", link]);
      run(binary("tictactoe"), ["join", link, "--name", "New", "--computer", "easy"]);
      await expect(standings(teacher)).toHaveCount(2);
      await teacher.press("Start");
      await bot.says(/against New[^]*You are in place \d of 2[^]*against New/);
      if (length.endsWith("minutes")) await teacher.press("Finish early").then(() => teacher.answer("Finish now"));
      for (const program of [bot, watcher]) await program.says(/The tournament is over\.[^]*\d\. Old \(bot\): \d+ points? \(/);
      expect(await bot.exited).toEqual([0, null]);
    });
  }
}

for (const old of releases()) {
  test(`--version tells today's programs from ${old.name}'s`, async ({ run }) => {
    for (const program of ["relay", "tictactoe"]) {
      const version = async (release) => (await run(release.binary(program), ["--version"]).says(/0\.1\.\d+\n/))[0];
      expect(await version(TODAY)).not.toBe(await version(old));
    }
  });
}
