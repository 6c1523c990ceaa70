// A match is never lost, and nobody presses anything to get back to it.
import { expect, test } from "./support/fixtures.js";
import { X_WINS, play } from "./support/player.js";

const virtualClock = { prepare: (context) => context.clock.install() };

test("the host's socket dies, the friend joins minutes later, and the host returns", async ({
  visit,
  cable,
  relay,
}) => {
  const link = await cable();
  const ada = await visit(link.url, virtualClock);
  const { hash } = new URL(await ada.invite());
  link.cut();
  await ada.sees("Reconnecting");
  await ada.page.clock.pauseAt(Date.now() + 5 * 60_000);

  const bo = await visit(relay.url + hash);
  await bo.sees("Ada is away");
  await bo.join();
  await bo.sees("Ada is away.");

  // Her timers are still stopped, as in a tab that was asleep: waking alone must bring her back.
  link.mend();
  await expect(async () => {
    await ada.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await expect(ada.status).toContainText("Bo joined", { timeout: 1000 });
  }).toPass();
  await ada.page.clock.resume();
  await bo.sees("Ada is back");
  await play(ada, bo, X_WINS);
});

for (const [moment, way] of [
  ["before the move reaches the relay", "up"],
  ["before the reply", "down"],
]) {
  test(`a move counts once when the link is cut ${moment}`, async ({ match, cable }) => {
    const link = await cable();
    const { ada, bo } = await match({ adaAt: link.url });
    link[way] = "lose";
    await ada.click(5);
    await ada.seesCell(5, "X, pending");
    await expect.poll(() => link.stopped).toBeGreaterThan(0);
    await bo.seesCell(5, way === "up" ? "empty" : "X");
    link.cut();
    await ada.sees("Reconnecting");
    link.mend();
    for (const player of [ada, bo]) await player.seesBoard("... .X. ...");
    await play(bo, ada, "19", "OX");
  });
}

test("a link that goes silent is noticed within ten seconds", async ({ match, cable }) => {
  const link = await cable();
  const { ada, bo } = await match({ adaAt: link.url, ...virtualClock });
  link.up = link.down = "lose";
  await ada.page.clock.runFor(10_000);
  await expect(ada.status).toContainText("Reconnecting", { timeout: 2000 });
  link.mend();
  await ada.sees("Connected again");
  await play(ada, bo, "5");
});

test("a reload, or the link in a new tab, returns to the same seat", async ({ match }) => {
  const { ada, bo, link } = await match();
  expect([ada.page.url(), bo.page.url()]).toEqual([link, link]);
  await play(ada, bo, "5");
  await bo.page.reload();
  await play(bo, ada, "1", "OX");
  await ada.page.close();
  await bo.sees("Ada is away");
  await play(await ada.newTab(link), bo, "9");
});

test("both pages resume after two minutes without a relay", async ({ match, relay }) => {
  const { ada, bo } = await match(virtualClock);
  await play(ada, bo, X_WINS);
  await ada.press("Play Again");
  await play(ada, bo, "51");
  let sockets = 0;
  ada.page.on("websocket", () => (sockets += 1));
  await relay.kill();
  for (const player of [ada, bo]) {
    await player.sees("Reconnecting");
    for (let step = 0; step < 12; step++) await player.page.clock.fastForward(10_000);
    await player.sees("Reconnecting");
  }
  expect(sockets, "each failed socket makes a browser delay the next").toBeLessThanOrEqual(1);
  await relay.start();
  await play(ada, bo, "9");
  await bo.seesBoard("O.. .X. ..X");
  await expect(bo.page.getByText("1 – 0")).toBeVisible();
});

test("a room that really is gone is reported, with an offer of a new match", async ({
  match,
  relay,
}) => {
  const { ada, bo } = await match();
  await relay.kill();
  relay.data = ":memory:";
  await relay.start();
  for (const player of [ada, bo]) {
    await player.sees("no room with that code");
    await player.press("New match");
    await expect(player.page.getByRole("link", { name: /Resume/ })).toHaveCount(0);
  }
  await ada.invite();
});
