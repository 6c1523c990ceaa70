// What every screen must pass. Each leaves a screenshot in test-results.
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** Runs in the page. Gives the words that are broken across lines, and whatever is cut off. */
function findDamage() {
  const root = document.documentElement;
  const damage = [];
  if (root.scrollWidth > root.clientWidth) damage.push("the page scrolls sideways");
  const texts = document.createTreeWalker(
    document.querySelector("dialog[open]") ?? document.body,
    NodeFilter.SHOW_TEXT,
  );
  const top = (text) => {
    const range = new Range();
    range.setStart(text, 0);
    range.setEnd(text, 1);
    return range.getBoundingClientRect().top;
  };
  let previous;
  while (texts.nextNode()) {
    const { currentNode: text } = texts;
    const parent = text.parentElement;
    if (!parent.checkVisibility() || parent.closest(".unseen, .link, h1, select")) continue;
    if (text.data.trim() && parseFloat(getComputedStyle(parent).fontSize) < 12)
      damage.push(`${text.data} is under 12 px`);
    if (
      previous?.parentElement.closest("bdi") &&
      /^[.,:?!’،؟。？]/.test(text.data) &&
      top(text) >= previous.parentElement.getBoundingClientRect().bottom - 4
    ) {
      damage.push(`${previous.data} is parted from its punctuation`);
    }
    previous = text;
    // A name may be 20 wide letters, which have to be cut short.
    for (const { 0: word, index } of text.data.matchAll(
      parent.closest("bdi") ? /^.{1,11}$/g : /[\p{L}\p{N}]+/gu,
    )) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const boxes = [...range.getClientRects()];
      const frame = (
        parent.closest("button:not(#board *), .player") ?? root
      ).getBoundingClientRect();
      if (boxes.some((box) => box.top >= boxes[0].bottom - 4)) damage.push(`${word} is broken`);
      else if (parent.closest("#table, #wall")) continue;
      else if (boxes.some((box) => box.left < frame.left - 1 || box.right > frame.right + 1))
        damage.push(`${word} spills`);
    }
  }
  for (const name of document.querySelectorAll(".unbroken:not(.unseen *)")) {
    let block = name;
    while (getComputedStyle(block).display === "inline") block = block.parentElement;
    if (name.getBoundingClientRect().width > block.getBoundingClientRect().width + 1)
      damage.push(`${name.textContent} is wider than its line`);
  }
  return damage;
}

export async function inspect({ page }, file) {
  await page.screenshot({ path: file, animations: "disabled" });
  // The page has no frames, so axe need not open a second page to gather their results in.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect
    .soft(
      violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`),
      file,
    )
    .toEqual([]);
  expect.soft(await page.evaluate(findDamage), file).toEqual([]);
}
