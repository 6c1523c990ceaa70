// What every screen must pass. Each leaves a screenshot in test-results.
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

import { findDamage } from "./damage.js";

export async function inspectLayout({ page }, file) {
  await page.screenshot({ path: file, animations: "disabled" });
  expect.soft(await page.evaluate(findDamage), file).toEqual([]);
}

export async function inspect({ page }, file) {
  await inspectLayout({ page }, file);
  // The page has no frames, so axe need not open a second page to gather their results in.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect
    .soft(
      violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`),
      file,
    )
    .toEqual([]);
}
