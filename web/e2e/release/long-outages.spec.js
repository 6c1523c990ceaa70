// Proxies that fail for minutes on end.
import { expect, test } from "../support/fixtures.js";
import { play } from "../support/player.js";

const virtualClock = { prepare: (context) => context.clock.install() };

/** Lets the page's time pass a second at a time, with the real network given its turn after each. */
async function pass({ page }, seconds) {
  for (let second = 0; second < seconds; second += 1) await page.clock.runFor(1000);
}

test("after a minute in which a proxy swallows everything, the page is back within ten seconds", async ({
  match,
  cable,
}) => {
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
    expect(
      link.dials - before,
      "each failed socket makes Firefox delay the next",
    ).toBeLessThanOrEqual(1);
    link.mend();
    await ada.sees("Connected again");
    await play(ada, bo, "5");
  });
}
