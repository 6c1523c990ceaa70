// The page in other languages. screens.spec.js looks at every screen in two of them.
import { expect, test } from "./support/fixtures.js";

test("the page follows the browser, shows no English first, and fetches one language", async ({
  visit,
  relay,
}) => {
  const fetched = [];
  const watch = () => {
    window.shown = "";
    const frame = () => {
      window.shown += document.body?.innerText ?? "";
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  };
  const prepare = (context) =>
    context.on("request", (it) => fetched.push(it.url())).addInitScript(watch);
  const { page } = await visit(relay.url, { locale: "es-MX", prepare });
  await expect(page.locator("html")).toHaveAttribute("lang", "es");
  await expect(page.locator("#headline")).toHaveText(/tres/);
  await page.waitForFunction(() => window.shown.includes("tres"));
  expect(await page.evaluate(() => window.shown)).not.toMatch(
    /Three in|Invite|loading|Tic-tac-toe/,
  );
  expect(
    new Set(fetched.filter((url) => url.includes("/lang/")).map((url) => url.split("/").at(-1))),
  ).toEqual(new Set(["es.json"]));
});

test("the picker is remembered, covers the relay's refusals, and works offline", async ({
  visit,
  relay,
}) => {
  const ada = await visit();
  await ada.select("Language", "Deutsch");
  await ada.page.locator("#name").fill("Mary Jane");
  await ada.page.locator("[data-do=invite]").click();
  await ada.sees("Buchstaben");
  await ada.page.waitForFunction(() => navigator.serviceWorker.controller);
  const kept = () =>
    ada.page.evaluate(async () =>
      (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url).join(),
    );
  await expect.poll(kept).toContain("de.json");
  await relay.kill();
  await (await ada.page.context().newCDPSession(ada.page)).send("Network.clearBrowserCache");
  await ada.page.reload();
  await ada.isAtHome();
  await ada.sees("Drei");
});

test("Arabic runs right to left, with real plurals, and its board is not mirrored", async ({
  visit,
  relay,
}) => {
  const { page } = await visit(`${relay.url}#local`, { locale: "ar" });
  await expect(page.locator("html")).toHaveAttribute("dir", "rtl");
  const left = async (digit) => (await page.locator(`#cell-${digit}`).boundingBox()).x;
  expect(await left(1)).toBeLessThan(await left(3));
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#cell-6")).toBeFocused();
  // 10 takes the form for "few", and 30 and 60 that for "many".
  const nouns = (await page.locator("#tournament-clock [data-text]").allTextContents()).map((it) =>
    it.replace(/\d+/, ""),
  );
  expect([nouns[0] === nouns[1], nouns[1] === nouns[2]]).toEqual([false, true]);
});

test("the loader's errors are in the player's language", async ({ visit, relay }) => {
  const prepare = (context) => context.route("**/*.wasm", (route) => route.abort());
  await (await visit(relay.url, { locale: "zh-CN", prepare })).sees("加载");
});

test("plurals follow the browser's whole tag", async ({ visit, relay }) => {
  for (const [locale, count] of [
    ["pt-BR", /0 participante$/],
    ["pt-PT", /0 participantes$/],
  ]) {
    const { page } = await visit(`${relay.url}#host`, { locale });
    await page.locator("[data-do=create]").click();
    await expect(page.locator("#entrants")).toHaveText(count);
  }
});
