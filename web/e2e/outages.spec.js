// Proxies and networks that fail in other ways than by closing.
import { expect, test } from "./support/fixtures.js";
import { play } from "./support/player.js";

const virtualClock = { prepare: (context) => context.clock.install() };

/** Lets the page's time pass a second at a time, with the real network given its turn after each. */
async function pass({ page }, seconds) {
  for (let second = 0; second < seconds; second += 1) await page.clock.runFor(1000);
}

test("after a minute in which a proxy swallows everything, the page is back within ten seconds", async ({ match, cable }) => {
  const link = await cable();
  const { ada, bo } = await match({ adaAt: link.url, ...virtualClock });
  link.swallow();
  await pass(ada, 60);
  await ada.sees("Reconnecting");
  link.mend();
  await expect(ada.status).toContainText("Connected again", { timeout: 10_000 });
  await play(ada, bo, "5");
});

for (const status of [502, 503, 504]) {
  test(`no sockets are spent on a proxy that answers ${status}`, async ({ match, cable }) => {
    const link = await cable();
    const { ada, bo } = await match({ adaAt: link.url, ...virtualClock });
    const before = link.dials;
    link.fail(status);
    await ada.sees("Reconnecting");
    await pass(ada, 90);
    expect(link.dials - before, "each failed socket makes Firefox delay the next").toBeLessThanOrEqual(1);
    link.mend();
    await ada.sees("Connected again");
    await play(ada, bo, "5");
  });
}

test("a network that passes HTTP and blocks WebSockets is named", async ({ visit, cable }) => {
  const link = Object.assign(await cable(), { blocksSockets: true });
  const ada = await visit(link.url);
  await ada.enter("Ada", "Invite a friend");
  await ada.sees("This network blocks the WebSockets");
  link.mend();
  await ada.sees("Waiting for a friend");
});

test("a full relay says so, and not that it cannot be reached", async ({ match, visit, relay }) => {
  await relay.kill();
  await relay.start("--max-connections", "3");
  const { link } = await match();
  await (await visit(link)).sees("are playing");
  const late = await visit();
  await late.enter("Di", "Quick match");
  await late.sees("The relay is full");
  await expect(late.status).not.toContainText("reached");
});

test("a match ended while the link is down is pending, and is delivered from Home", async ({ match, cable }) => {
  const link = await cable();
  const { ada, bo } = await match({ adaAt: link.url });
  link.cut();
  await ada.press("Fun Times");
  await ada.press("End match");
  await ada.sees("Ending the match…");
  await ada.page.getByRole("link", { name: "Tic-tac-toe" }).click();
  await ada.sees("will be closed");
  link.mend();
  await bo.sees("Ada ended the match");
  await expect(ada.status).not.toContainText("will be closed");
});
