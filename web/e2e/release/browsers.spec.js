// The page in the other two engines.
import puppeteer from "puppeteer-core";
import { expect, test } from "../support/fixtures.js";
import { shieldsDown } from "../support/shields.js";
import { WebKit } from "../support/webkit.js";

test("Firefox plays a match against Chromium", async ({ visit }) => {
  test.slow();
  const ada = await visit();
  const link = await ada.invite();
  // Playwright drives only its own patched Firefox; Puppeteer drives the one that people have.
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX_BIN,
    timeout: 120_000,
  });
  try {
    const page = await firefox.newPage();
    await page.goto(link);
    await page.waitForSelector('[data-screen="guest"]');
    await page.type("#name", "Bo");
    await page.keyboard.press("Enter");
    for (const [x, o] of ["14", "25", "96"]) {
      await ada.cell(x).click();
      await page.waitForSelector(`#cell-${x}[data-mark="X"]`);
      await page.evaluate(shieldsDown);
      await page.click(`#cell-${o}`);
      await ada.seesCell(o, "O");
    }
    await ada.sees("Bo wins");
    await page.reload();
    await page.waitForSelector("[data-winning]");
    await ada.press("Fun Times");
    const statistics = await page.waitForSelector("#statistics", { visible: true });
    expect(await statistics.evaluate((node) => node.textContent)).toMatch(
      /Player: Bo.*Wins: 1Losses: 0/,
    );
  } finally {
    await firefox.close();
  }
});

test("WebKit plays a match against Chromium, and then the engine", async ({
  visit,
  relay,
}, info) => {
  test.skip(process.platform !== "linux", "WebKit's driver is for Linux");
  test.slow();
  const ada = await visit();
  const link = await ada.invite();
  const webkit = new WebKit();
  try {
    await webkit.start();
    await webkit.goto(link);
    await webkit.type('[data-screen="guest"] #name', "Bo");
    await webkit.click("#join");
    for (const [x, o] of ["14", "25", "96"]) {
      await ada.cell(x).click();
      await webkit.click(`#cell-${o}[aria-disabled="false"]`);
      await ada.seesCell(o, "O");
    }
    await ada.sees("Bo wins");
    await webkit.screenshot(info.outputPath("webkit.png"));
    await ada.press("Fun Times");
    expect(await webkit.text('[data-screen="ended"] #headline')).toBe("You won the match");

    await webkit.goto(`${relay.url}#computer=X-hard&game=ultimate`);
    await webkit.click("#cell-55");
    await webkit.find('#board [data-mark="O"]');
  } finally {
    await webkit.stop();
  }
});
