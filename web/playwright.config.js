import { defineConfig } from "@playwright/test";

/** The tests in e2e/release, and those with this tag. */
const RELEASE = /\brelease[/\\]|@release/;

export default defineConfig({
  testDir: "e2e",
  outputDir: "test-results",
  forbidOnly: true,
  fullyParallel: true,
  // One more than two cores need, since a test spends much of its time waiting.
  workers: 3,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  // scripts/test runs the first, and scripts/test-release the second.
  projects: [
    // Painting animations without a GPU is a quarter of the work, so a test of them asks for them.
    { name: "page", grepInvert: RELEASE, use: { contextOptions: { reducedMotion: "reduce" } } },
    { name: "release", grep: RELEASE },
  ],
  use: {
    actionTimeout: 15_000,
    launchOptions: {
      // Chromium's headless shell takes half the processor time of the whole browser.
      executablePath: process.env.HEADLESS_SHELL_BIN ?? process.env.CHROMIUM_BIN,
      // games.test is loopback without localhost's privileges, and no other name resolves.
      args: [
        "--disable-gpu",
        "--host-resolver-rules=MAP games.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
});
