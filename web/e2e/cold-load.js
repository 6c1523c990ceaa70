// Times a first visit on a slow link. scripts/bench-page runs it.
import { chromium } from "@playwright/test";
import { largestLanguage } from "./support/languages.js";
import { Relay } from "./support/processes.js";

const VISITS = 9;
const LINK = {
  offline: false,
  latency: 150,
  downloadThroughput: 1_600_000 / 8,
  uploadThroughput: 750_000 / 8,
};
/** Chromium accepts brotli from the first of these, and only gzip from the second. */
const HOSTS = { brotli: "127.0.0.1", gzip: "games.test" };

/** Runs in the page, before its own scripts. Each time is taken after the frame that first shows it. */
function timeHome() {
  const invite = () => document.querySelector("[data-do=invite]");
  const isPainted = () =>
    invite()?.checkVisibility() &&
    invite().textContent &&
    document.getElementById("headline").textContent;
  const isPlayable = () =>
    isPainted() && !invite().disabled && document.body.dataset.screen === "home";
  const when = async (isTrue) => {
    do await new Promise(requestAnimationFrame);
    while (!isTrue());
    await new Promise((resolve) => setTimeout(resolve));
    return Math.round(performance.now());
  };
  window.times = Promise.all([when(isPainted), when(isPlayable)]).then(([painted, playable]) => ({
    painted,
    playable,
  }));
}

async function visit(browser, url, locale) {
  const page = await browser.newPage({ locale });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", LINK);
  await page.addInitScript(timeHome);
  await page.goto(url);
  const times = await (await page.waitForFunction(() => window.times)).jsonValue();
  await page.close();
  return times;
}

function report(label, visits) {
  for (const moment of ["painted", "playable"]) {
    const times = visits.map((visit) => visit[moment]).sort((a, b) => a - b);
    const median = times[(VISITS - 1) / 2];
    console.log(
      `${label}: ${moment} after a median of ${median} ms (${times[0]} to ${times.at(-1)})`,
    );
  }
}

const relay = new Relay(":memory:");
const locale = largestLanguage();
await relay.start();
try {
  const args = [
    "--host-resolver-rules=MAP games.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_BIN, args });
  for (const [encoding, host] of Object.entries(HOSTS)) {
    const visits = [];
    while (visits.length < VISITS)
      visits.push(await visit(browser, `http://${host}:${relay.port}/`, locale));
    report(`${encoding}, ${locale}`, visits);
  }
  await browser.close();
} finally {
  await relay.kill();
}
