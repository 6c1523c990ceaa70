// What the page costs to load, how it is cached, and how it fails.
import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { isControlled, keepsEverything, recordingProxy } from "./support/builds.js";
import { expect, test } from "./support/fixtures.js";
import { largestLanguage } from "./support/languages.js";
import { Player, play } from "./support/player.js";

/** These catch an accident, and scripts/bench-page measures the time. Only plain http on a LAN gets gzip. */
const MOST_BYTES = { br: 270_000, gzip: 320_000 };
/** A version of wasm that no browser can compile. */
const NEWER_WASM = { body: Buffer.from("\0asm\x09\0\0\0"), contentType: "application/wasm" };

for (const [encoding, host] of [
  ["br", "127.0.0.1"],
  ["gzip", "games.test"],
]) {
  test(`a first visit takes under ${MOST_BYTES[encoding] / 1000} kB in ${encoding}, and a second downloads nothing`, async ({
    visit,
    relay,
  }) => {
    const proxy = await recordingProxy(relay);
    const locale = largestLanguage();
    const url = `http://${host}:${proxy.port}/`;
    const requested = [];
    const prepare = (context) => context.on("request", (request) => requested.push(request.url()));
    const ada = await visit(url, { locale, prepare });
    await ada.isAtHome();
    if (encoding === "br") await isControlled(ada);
    const bytes = proxy.sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0);
    console.log(`${bytes} bytes in ${encoding} and ${locale}, headers included`);
    for (const file of ["web_bg.wasm", `${locale}.json`]) {
      expect(proxy.responses).toContainEqual({
        url: expect.stringContaining(file),
        status: 200,
        encoding,
      });
    }
    expect(bytes).toBeLessThan(MOST_BYTES[encoding]);
    expect(requested.filter((other) => !other.startsWith(url))).toEqual([]);

    if (encoding === "br") await keepsEverything(ada);
    proxy.responses.length = 0;
    await (await ada.newTab(url)).isAtHome();
    expect(proxy.responses.filter(({ status }) => status !== 304)).toEqual([]);
  });
}

test("the engine is under 400 kB, thinks in 32 MB, and has only the page’s own weights", async ({
  visit,
  relay,
}) => {
  const { page } = await visit(`${relay.url}#computer=O-hard&game=ultimate`);
  await expect(page.locator("#board [data-mark]")).toHaveCount(1);
  const [worker] = page.workers();
  const memory = await worker.evaluate("wasm_bindgen().then((it) => it.memory.buffer.byteLength)");
  expect(memory).toBeLessThan(32e6);

  const response = await fetch(new URL("../worker_bg.wasm", worker.url()));
  const wasm = Buffer.from(await response.arrayBuffer());
  expect(gzipSync(wasm).length).toBeLessThan(400_000);
  const has = (rule) =>
    wasm.includes(
      readFileSync(new URL(`../../engine/weights/${rule}.bin`, import.meta.url)).subarray(0, 64),
    );
  expect(["tie", "boards"].map(has)).toEqual([true, false]);
});

test("the wasm is compiled as it streams", async ({ visit, relay }) => {
  const prepare = (context) =>
    context.addInitScript("delete WebAssembly.compile; delete WebAssembly.instantiate");
  await (await visit(relay.url, { prepare })).isAtHome();
});

test("Home is painted before the wasm arrives, with controls that wait for it, and a link does not show it", async ({
  visit,
  relay,
}) => {
  let deliver;
  const delivered = new Promise((resolve) => (deliver = resolve));
  const prepare = (context) =>
    context.route("**/web_bg.wasm", (route) => delivered.then(() => route.continue()));
  const ada = await visit("about:blank", { prepare });
  const bo = await ada.newTab("about:blank");
  await ada.page.goto(relay.url, { waitUntil: "commit" });
  await bo.page.goto(`${relay.url}#local`, { waitUntil: "commit" });
  await ada.sees("Three in a row");
  await expect(ada.button("Invite a friend")).toBeDisabled();
  const controls = () => ada.page.locator("button:visible, input:visible, select:visible").count();
  const painted = await controls();
  await expect(bo.page.getByRole("link", { name: "Tic-tac-toe" })).toBeVisible();
  await expect(bo.button("Invite a friend")).toBeHidden();

  deliver();
  await ada.isAtHome();
  expect(await controls(), "only Mute is new").toBe(painted + 1);
  await play(bo, bo, "5");
});

test("after an upgrade, a warm cache loads the new build and nothing of the old", async ({
  visit,
  relay,
}) => {
  const proxy = await recordingProxy(relay);
  const ada = await visit(`http://127.0.0.1:${proxy.port}/`);
  await isControlled(ada);
  proxy.build = "0123456789ab";
  await ada.page.reload();
  await ada.isAtHome();
  const loaded = await ada.page.evaluate(() =>
    performance.getEntriesByType("resource").map((it) => it.name),
  );
  expect(loaded.join()).toContain(`${proxy.build}/web_bg.wasm`);
  expect(loaded.join()).not.toContain(proxy.real);
  await expect
    .poll(() => ada.page.evaluate(() => caches.keys()))
    .toEqual([expect.stringContaining(proxy.build)]);
});

test(
  "the browser finds the page installable",
  { tag: "@release" },
  async ({ relay, launchOptions }, info) => {
    // Nothing can be installed from a private window, or from the headless shell, which other tests use.
    const options = { ...launchOptions, executablePath: process.env.CHROMIUM_BIN };
    const context = await chromium.launchPersistentContext(info.outputPath("profile"), options);
    try {
      const page = await context.newPage();
      await page.goto(relay.url);
      const devtools = await context.newCDPSession(page);
      expect(await devtools.send("Page.getInstallabilityErrors")).toEqual({
        installabilityErrors: [],
      });
    } finally {
      await context.close();
    }
  },
);

/** Runs in the page, and makes it like Safari 16.3. */
function withoutLookbehind() {
  const construct = (Real, [pattern, flags]) =>
    new Real(String(pattern).startsWith("(?<=") ? "(" : pattern, flags);
  globalThis.RegExp = new Proxy(RegExp, { construct });
}

test("without JavaScript, WebAssembly or its own files, the page explains itself", async ({
  visit,
  relay,
}) => {
  const without = (file) => ({
    prepare: (context) => context.route(file, (route) => route.abort()),
  });
  for (const [options, text] of [
    [{ javaScriptEnabled: false }, "Turn JavaScript on"],
    [
      { prepare: (context) => context.addInitScript("delete window.WebAssembly") },
      "needs WebAssembly",
    ],
    [{ prepare: (context) => context.addInitScript("delete window.HTMLDialogElement") }, "too old"],
    [
      { prepare: (context) => context.route("**/*.wasm", (route) => route.fulfill(NEWER_WASM)) },
      "too old",
    ],
    [{ prepare: (context) => context.addInitScript(withoutLookbehind) }, "Safari 16.4"],
    [without("**/*.wasm"), "did not load"],
    [without("**/loader.js"), "reload the page"],
  ]) {
    const { page } = await visit(relay.url, options);
    await expect.poll(() => page.locator("main").innerText()).toContain(text);
    await expect(page.getByRole("button", { name: "Invite a friend" })).toBeHidden();
  }
  const userAgent =
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 EdgiOS/131.0 Version/16.0 Mobile/15E148";
  await (await visit(relay.url, { userAgent })).isAtHome();
});

test("the stored page beats a tunnel's 404, and makes way for another program on the port", async ({
  visit,
  cable,
}) => {
  const link = await cable();
  const ada = await visit(link.url);
  await isControlled(ada);
  link.fail(404);
  await ada.page.reload();
  await ada.isAtHome();

  link.fail(200);
  await ada.page.reload();
  await expect(ada.page.locator("body")).toHaveText("proxy");
  link.cut();
  await expect(ada.page.reload()).rejects.toThrow("net::ERR");
});

test("a panic says so and offers a reload, which returns to the match", async ({
  browser,
  relay,
}) => {
  // Its own context, since the fixtures fail a page that throws.
  const context = await browser.newContext();
  const ada = new Player(await context.newPage());
  await ada.page.goto(`${relay.url}#local`);
  await play(ada, ada, "5");
  // No input leads to a panic, so the browser's clock raises the trap that one ends in.
  await ada.page.evaluate(() => {
    performance.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await ada.page.keyboard.press("1");
  await expect(ada.page.getByRole("alertdialog")).toContainText("Something went wrong");
  await ada.press("Reload");
  await play(ada, ada, "1", "OX");
  await ada.seesBoard("O.. .X. ...");
  await context.close();
});
