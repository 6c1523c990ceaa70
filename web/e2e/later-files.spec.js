// The files that load on demand: when a fetch fails, when the relay is upgraded, and offline.
import { keepsEverything, recordingProxy } from "./support/builds.js";
import { expect, test } from "./support/fixtures.js";
import { X_WINS, play } from "./support/player.js";

const NEW_BUILD = "0123456789ab";

const runs = ({ page }, build) => expect(page.locator(`script[src^="${build}/"]`)).toBeAttached();

/** Opens Home where there is no service worker to keep the old build's files, and then upgrades. */
async function outdatedTab(visit, relay) {
  const proxy = await recordingProxy(relay);
  const ada = await visit(`http://games.test:${proxy.port}/`);
  await ada.isAtHome();
  proxy.build = NEW_BUILD;
  return ada;
}

test("a tab from before an upgrade moves to the new build to host a tournament", async ({
  visit,
  relay,
}) => {
  const ada = await outdatedTab(visit, relay);
  await ada.enter("Ada", "Host a tournament");
  await ada.press("Create tournament");
  await runs(ada, NEW_BUILD);
  await expect(ada.button("Start")).toBeVisible();
  await expect(ada.page.locator("main .qr path")).toHaveAttribute("d", /^M/);
});

test("a tab from before an upgrade gets the computer's move, and a language", async ({
  visit,
  relay,
}) => {
  const ada = await outdatedTab(visit, relay);
  const bo = await outdatedTab(visit, relay);
  await bo.select("Language", "de");
  await ada.choose("Vanishing");
  await ada.press("Play the computer");
  await ada.cell(5).click();
  await ada.sees("Computer played");
  await ada.seesCell(5, "X");
  await expect(bo.page.locator("html")).toHaveAttribute("lang", "de");
});

test("a game under way is not interrupted by an upgrade, which follows once it is over", async ({
  match,
  relay,
}) => {
  const proxy = await recordingProxy(relay);
  const { ada, bo } = await match({ adaAt: `http://127.0.0.1:${proxy.port}/` });
  proxy.build = NEW_BUILD;
  await relay.kill();
  await ada.sees("Reconnecting");
  await relay.start();
  await play(ada, bo, X_WINS.slice(0, 4));
  await runs(ada, proxy.real);
  await play(ada, bo, X_WINS.slice(4));
  await runs(ada, NEW_BUILD);
  await ada.sees("You win!");
});

test("a file that fails to load is tried again, and the page says so meanwhile", async ({
  visit,
  relay,
}) => {
  const later = /tournament\.css|qr\.js|worker\.js/;
  const prepare = async (context) => {
    await context.clock.install();
    await context.route(later, (route) => route.abort());
  };
  const host = await visit(relay.url, { serviceWorkers: "block", prepare });
  const ada = await host.newTab(`${relay.url}#computer=O-easy&game=vanishing`);
  await host.press("Host a tournament");
  await host.press("Create tournament");
  await expect(host.page.getByRole("alert")).toContainText("Trying again");
  await ada.sees("has not loaded yet");
  await expect(ada.status).not.toContainText("thinking");
  await host.page.context().unrouteAll();
  await host.page.clock.fastForward(5000);
  await expect(host.button("Start")).toBeVisible();
  await expect(host.page.locator("main .qr path")).toHaveAttribute("d", /^M/);
  await expect(host.page.getByRole("alert")).toBeHidden();
  await ada.sees("Computer played");
});

test("after one visit, every game, picture and language works with the relay gone", async ({
  visit,
  relay,
}) => {
  const first = await visit();
  await keepsEverything(first);
  await relay.kill();
  await (await first.page.context().newCDPSession(first.page)).send("Network.clearBrowserCache");
  const ada = await first.newTab(`${relay.url}#computer=O-easy&game=ultimate`);
  await ada.sees("Computer played");
  await ada.press("How to play");
  await expect
    .poll(() =>
      ada.page
        .locator("#rules img:visible")
        .evaluateAll((images) => images.map((it) => it.naturalWidth > 0)),
    )
    .toEqual([true, true, true]);
  const home = await first.newTab(relay.url);
  await home.select("Language", "es");
  await expect(home.page.locator("html")).toHaveAttribute("lang", "es");
});
