// What the page costs to load, how it is cached, and how it fails.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import zlib from "node:zlib";
import { chromium } from "@playwright/test";
import { expect, test } from "./support/fixtures.js";
import { X_WINS, play } from "./support/player.js";

/** To this browser, as today's wasm is to an old one. */
const NEWER_WASM = { body: Buffer.from("\0asm\x09\0\0\0"), contentType: "application/wasm" };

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
    log.responses.push({ url: request.url, status: answer.statusCode, bytes: body.length });
    // Node would add headers of its own, which are not the relay's bytes.
    response.removeHeader("connection");
    response.writeHead(answer.statusCode, answer.headers).end(body);
  });
  server.on("connection", (socket) => log.sockets.push(socket));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(log, { real, port: server.address().port });
}

for (const [encoding, host, budget] of [["brotli", "127.0.0.1", 100_000], ["gzip", "games.test", 115_000]]) {
  test(`a cold visit keeps to the budget in ${encoding}, and a second downloads nothing`, async ({ visit, relay }) => {
    const wire = await tap(relay);
    const [url, requested] = [`http://${host}:${wire.port}/`, []];
    const prepare = (context) => context.on("request", (request) => requested.push(request.url()));
    const both = await visit(url, { prepare });
    await both.press("Two players here");
    await play(both, both, "5");
    if (encoding === "brotli") await isControlled(both);
    const bytes = wire.responses.reduce((sum, response) => sum + response.bytes, 0);
    const headers = wire.sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0) - bytes;
    console.log(`${bytes} bytes in ${encoding}, and ${headers} of headers`);
    expect(bytes).toBeGreaterThan(budget / 4);
    expect(bytes).toBeLessThanOrEqual(budget);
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
    [{ prepare: (context) => context.addInitScript("delete window.HTMLDialogElement") }, "too old"],
    [{ prepare: (context) => context.route("**/*.wasm", (route) => route.fulfill(NEWER_WASM)) }, "too old"],
    [without("**/*.wasm"), "did not load"],
    [without("**/loader.js"), "reload the page"],
  ]) {
    const { page } = await visit(relay.url, options);
    await expect.poll(() => page.locator("main").innerText()).toContain(text);
  }
});

test("the stored page beats a tunnel's 404, and makes way for another program on the port", async ({ visit, cable }) => {
  const link = await cable();
  const ada = await visit(link.url);
  await isControlled(ada);
  link.fail(404);
  await ada.page.reload();
  await ada.sees("Three in a row");

  link.fail(200);
  await ada.page.reload();
  await expect(ada.page.locator("body")).toHaveText("proxy");
  link.cut();
  await expect(ada.page.reload()).rejects.toThrow("net::ERR");
});

test("the packed wasm saves at least 3 kB, and its imports have short names", async ({ visit, relay }) => {
  const spy = () => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (wasm, imports) => instantiate((window.unpacked = wasm), imports);
  };
  const ada = await visit(relay.url, { prepare: (context) => context.addInitScript(spy) });
  await ada.sees("Three in a row");
  const unpacked = Buffer.from(await ada.page.evaluate(() => [...window.unpacked]));
  const address = await ada.page.locator("link[as=fetch]").evaluate((link) => link.href);
  const packed = Buffer.from(await (await fetch(address)).arrayBuffer());
  expect(zlib.brotliCompressSync(unpacked).length - zlib.brotliCompressSync(packed).length).toBeGreaterThan(3000);
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(unpacked));
  expect(imports.filter(({ name }) => !/^_\d+$/.test(name))).toEqual([]);
});

test("minifying changes no rule of any stylesheet", async ({ visit }) => {
  const { page } = await visit();
  const folder = new URL("../assets/", import.meta.url);
  const served = await page.locator("link[href$='style.css']").evaluate((link) => link.href);
  const parse = (text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    // A value with var() in it is kept as it was written.
    return [...sheet.cssRules].map((rule) => rule.cssText.replace(/\s*([,/*])\s*/g, "$1").replace(/\) (?![-+])/g, ")"));
  };
  for (const name of fs.readdirSync(folder).filter((name) => name.endsWith(".css"))) {
    const [source, minified] = [fs.readFileSync(new URL(name, folder), "utf8"), await (await fetch(new URL(name, served))).text()];
    expect(minified.length).toBeLessThan(source.length);
    expect(await page.evaluate(parse, minified)).toEqual(await page.evaluate(parse, source));
  }
});
