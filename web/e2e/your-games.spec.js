// The games that a browser remembers, and a match that is played over days.
import { expect, test } from "./support/fixtures.js";
import { inspect } from "./support/inspect.js";
import { X_WINS, play } from "./support/player.js";

const list = ({ page }, name) => page.getByRole("list", { name }).getByRole("link");

test("an opponent who is away can be sent the link, and their move shows on Home and on the icon", async ({
  match,
  relay,
}) => {
  const spy = () => (navigator.setAppBadge = async (count) => void (window.badge = count));
  const { ada, bo, link } = await match({ prepare: (context) => context.addInitScript(spy) });
  await play(ada, bo, "5");
  const boLater = await bo.newTab("about:blank");
  const home = await ada.newTab(relay.url);
  await bo.page.close();
  await ada.sees(/It has been their move since \w+ \d/);
  await ada.press("Send the link");
  await expect(ada.field("Link to this match")).toHaveValue(link);
  await ada.page.close();
  await boLater.page.goto(link);
  await boLater.cell(1).click();
  await expect(list(home, "Your games")).toContainText(["Your turn"]);
  expect(await home.page.evaluate(() => window.badge)).toBe(1);
});

test("a finished game opens its review from the next game, and from the list", async ({
  match,
  relay,
}) => {
  const spy = () =>
    navigator.storage && (navigator.storage.persist = async () => (window.isKept = true));
  const { ada, bo } = await match({ prepare: (context) => context.addInitScript(spy) });
  await play(ada, bo, X_WINS);
  expect(await bo.page.evaluate(() => window.isKept)).toBe(true);
  await ada.press("Play Again");
  await bo.press("Ada won the last game");
  await bo.sees("After move 1 of 5");
  const home = await bo.newTab(relay.url);
  await home.page.getByRole("link", { name: "Games you have played" }).click();
  await expect(home.page.getByRole("list", { name: "Against friends" })).toHaveText(
    "Ada won 0 · lost 1 · tied 0",
  );
  await list(home, "Latest games").click();
  await home.sees("After move 1 of 5");
});

test("when storage is full, the oldest games make way for a match, and the page says so", async ({
  visit,
  relay,
}) => {
  const both = await visit(`${relay.url}#local`);
  await play(both, both, X_WINS);
  await both.page.evaluate(() => {
    for (let [size, key] = [1 << 22, 0]; size >= 1; key += 1) {
      try {
        localStorage[key] = "x".repeat(size);
      } catch {
        size = Math.floor(size / 2);
      }
    }
  });
  await both.press("Play Again");
  await play(both, both, X_WINS);
  await both.sees("storage is full");
  const home = await both.newTab(relay.url);
  await expect(list(home, "Your games")).toContainText([/ 2, Player2 0/]);
});

test("the history goes to a new phone in a file", async ({ visit, relay }, info) => {
  const viewport = { width: 320, height: 568 };
  const ada = await visit(`${relay.url}#computer=X-easy`, { viewport });
  await ada.fromMenu("Resign");
  await ada.answer("Resign");
  await ada.page.locator("#home").click();
  const saved = ada.page.waitForEvent("download");
  await expect(ada.button("Save to a file")).toBeVisible();
  await inspect(ada, info.outputPath("offer.png"));
  await ada.press("Save to a file");
  const file = await (await saved).path();
  const phone = await visit(undefined, { viewport });
  await phone.page.getByRole("link", { name: "Load a file" }).click();
  await phone
    .field("Load a file")
    .setInputFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from("?") });
  await phone.sees("not saved by this game");
  await phone.field("Load a file").setInputFiles(file);
  await expect(phone.page.getByRole("list", { name: "Latest games" })).toContainText("resigned");
  await inspect(phone, info.outputPath("loaded.png"));
});
