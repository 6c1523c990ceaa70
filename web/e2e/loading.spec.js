// What the page costs to load, how it is cached, and how it fails.
import { once } from "node:events";
import http from "node:http";
import { chromium } from "@playwright/test";
import { expect, test } from "./support/fixtures.js";
import { X_WINS, play } from "./support/player.js";

const BUDGET_BYTES = 100_000;

const isControlled = ({ page }) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** An HTTP proxy that records each response, and can pass the relay off as another build. */
async function tap(relay) {
  const log = { responses: [], sockets: [], build: null };
  const real = (await (await fetch(relay.url)).text()).match(/"(\w{12})\/web\.js/)[1];
  const server = http.createServer(async (request, response) => {
    const build = log.build ?? real;
    const headers = log.build ? {} : request.headers;
    const path = log.build ? request.url.replace(real, "gone").replace(build, real) : request.url;
    const [answer] = await once(http.get(new URL(path, relay.url), { headers }), "response");
    let body = Buffer.concat(await answer.toArray());
    if (log.build && ["/", "/sw.js"].includes(path)) body = Buffer.from(`${body}`.replaceAll(real, build));
    log.responses.push({ url: request.url, status: answer.statusCode });
    // Node would add headers of its own, which are not the relay's bytes.
    response.removeHeader("connection");
    response.writeHead(answer.statusCode, answer.headers).end(body);
  });
  server.on("connection", (socket) => log.sockets.push(socket));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(log, { real, port: server.address().port });
}

for (const [encoding, host] of [["brotli", "127.0.0.1"], ["gzip", "games.test"]]) {
  test(`a cold visit keeps to the budget in ${encoding}, and a second downloads nothing`, async ({ visit, relay }) => {
    const wire = await tap(relay);
    const [url, requested] = [`http://${host}:${wire.port}/`, []];
    const prepare = (context) => context.on("request", (request) => requested.push(request.url()));
    const both = await visit(url, { prepare });
    await both.press("Two players here");
    await play(both, both, "5");
    if (encoding === "brotli") await isControlled(both);
    const bytes = wire.sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0);
    console.log(`${bytes} bytes in ${encoding}, headers included`);
    expect(bytes).toBeGreaterThan(BUDGET_BYTES / 4);
    expect(bytes).toBeLessThanOrEqual(BUDGET_BYTES);
    expect(requested.filter((other) => !other.startsWith(url))).toEqual([]);

    wire.responses.length = 0;
    await (await both.newTab(url)).sees("Three in a row");
    expect(wire.responses.filter(({ status }) => status !== 304)).toEqual([]);
  });
}

test("after one visit, games on this device work with the relay gone", async ({ visit, relay }) => {
  const first = await visit();
  await isControlled(first);
  await relay.kill();
  await (await first.page.context().newCDPSession(first.page)).send("Network.clearBrowserCache");
  const both = await first.newTab(relay.url);
  await both.press("Two players here");
  await play(both, both, X_WINS);
  const solo = await first.newTab(relay.url);
  await solo.press("Play the computer");
  await solo.cell(5).click();
  await solo.sees("Computer played");
});

test("after an upgrade, a warm cache loads the new build and nothing of the old", async ({ visit, relay }) => {
  const wire = await tap(relay);
  const ada = await visit(`http://127.0.0.1:${wire.port}/`);
  await isControlled(ada);
  wire.build = "0123456789ab";
  await ada.page.reload();
  await ada.sees("Three in a row");
  const loaded = await ada.page.evaluate(() => performance.getEntriesByType("resource").map((it) => it.name));
  expect(loaded.join()).toContain(`${wire.build}/web_bg.wasm`);
  expect(loaded.join()).not.toContain(wire.real);
  await expect.poll(() => ada.page.evaluate(() => caches.keys())).toEqual([expect.stringContaining(wire.build)]);
});

test("the browser finds the page installable", async ({ relay, launchOptions }, info) => {
  // Nothing can be installed from a private window, which is what other tests use.
  const context = await chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
  try {
    const page = await context.newPage();
    await page.goto(relay.url);
    const devtools = await context.newCDPSession(page);
    expect(await devtools.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
  } finally {
    await context.close();
  }
});

test("without JavaScript, WebAssembly or its own files, the page explains itself", async ({ visit, relay }) => {
  const without = (file) => ({ prepare: (context) => context.route(file, (route) => route.abort()) });
  for (const [options, text] of [
    [{ javaScriptEnabled: false }, "Turn JavaScript on"],
    [{ prepare: (context) => context.addInitScript("delete window.WebAssembly") }, "needs WebAssembly"],
    [without("**/*.wasm"), "did not load"],
    [without("**/loader.js"), "reload the page"],
  ]) {
    const { page } = await visit(relay.url, options);
    await expect.poll(() => page.locator("main").innerText()).toContain(text);
  }
});
