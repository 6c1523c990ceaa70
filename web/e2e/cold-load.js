// Times a first visit on a slow link. scripts/bench-page runs it.
import { chromium } from "@playwright/test";
import { Relay } from "./support/processes.js";

const VISITS = 9;
const LINK = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };

/** Runs in the page, before its own scripts. */
function noteFirstScreen() {
  const note = () => (window.playableAt ??= document.body?.dataset.screen && performance.now());
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-screen"] });
}

async function visit(browser, url) {
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", LINK);
  await page.addInitScript(noteFirstScreen);
  await page.goto(url);
  const ms = await (await page.waitForFunction(() => window.playableAt)).jsonValue();
  await page.close();
  return Math.round(ms);
}

const relay = new Relay(":memory:");
await relay.start();
try {
  const [browser, times] = [await chromium.launch({ executablePath: process.env.CHROMIUM_BIN }), []];
  for (let count = 0; count < VISITS; count += 1) times.push(await visit(browser, relay.url));
  await browser.close();
  times.sort((a, b) => a - b);
  console.log(`Playable after a median of ${times[(VISITS - 1) / 2]} ms, and ${times[0]} to ${times.at(-1)} in all`);
} finally {
  await relay.kill();
}
