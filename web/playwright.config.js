import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "test-results",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  // scripts/test runs the first, and scripts/test-release the second.
  projects: [
    { name: "page", testDir: "e2e", testIgnore: "**/e2e/release/*" },
    { name: "release", testDir: "e2e/release" },
  ],
  use: {
    actionTimeout: 15_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM_BIN,
      // games.test is loopback without localhost's privileges, and no other name resolves.
      args: ["--host-resolver-rules=MAP games.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    },
  },
});
