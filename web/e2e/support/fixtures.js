// Each test gets a relay of its own, and fails if any of its pages throws or breaks the CSP.
import { test as base, expect } from "@playwright/test";
import { Cable } from "./cable.js";
import { Player } from "./player.js";
import { Program, Relay } from "./processes.js";

export { expect };

export const test = base.extend({
  relay: async ({}, use, info) => {
    const relay = new Relay(info.outputPath("relay.db"));
    await relay.start();
    await use(relay);
    await relay.kill();
    expect(relay.program.output).not.toContain("panicked");
  },

  /** Opens a URL in a new browser. `prepare` gets its context first. */
  visit: async ({ browser, relay }, use) => {
    const contexts = [];
    const problems = [];
    await use(async (url = relay.url, { prepare, ...options } = {}) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      context.on("weberror", (error) => problems.push(error.error().message));
      context.on("console", (line) => {
        if (/Content Security Policy|index.html has no/.test(line.text()))
          problems.push(line.text());
      });
      await prepare?.(context);
      const page = await context.newPage();
      await page.goto(url);
      return new Player(page);
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(problems).toEqual([]);
  },

  /** Starts a match between Ada (X) and Bo (O), each at their own address for the page. */
  match: async ({ visit, relay }, use) => {
    await use(async ({ adaAt = relay.url, boAt = relay.url, game, clock, ...options } = {}) => {
      const ada = await visit(adaAt, options);
      if (game) await ada.choose(game);
      if (clock) await ada.openOptions().then(() => ada.select("Clock", clock));
      const link = await ada.invite();
      const bo = await visit(boAt + new URL(link).hash, options);
      await bo.join();
      await ada.sees("Your turn");
      return { ada, bo, link };
    });
  },

  /** Starts a program, which is killed when the test ends. */
  run: async ({}, use) => {
    const programs = [];
    await use((...command) => programs[programs.push(new Program(...command)) - 1]);
    await Promise.all(programs.map((program) => program.stop()));
  },

  cable: async ({ relay }, use) => {
    const cables = [];
    await use(async () => cables[cables.push(await new Cable().connect(relay.port)) - 1]);
    for (const cable of cables) cable.close();
  },
});
