// What can be wrong with a screen's layout.

/**
 * Runs in the page. Gives each text that is covered, clipped, too small or broken inside a word, and the main
 * action if that is out of view.
 */
export function findDamage() {
  const root = document.documentElement;
  const layer = document.querySelector("dialog[open]") ?? document.body;
  const damage = root.scrollWidth > root.clientWidth ? ["the page scrolls sideways"] : [];
  const FLOATING = "#confetti, .shield, .hurry, [data-part=reaction]";

  const isSeen = (node) =>
    node.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const boxesOf = (text, start, end) => {
    const range = new Range();
    range.setStart(text, start);
    range.setEnd(text, end);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  };
  const middle = (box) => [box.left + box.width / 2, box.top + box.height / 2];
  const holds = (frame, [x, y]) =>
    x >= frame.left && x <= frame.right && y >= frame.top && y <= frame.bottom;
  const ancestors = (node) => (node === root ? [] : [node, ...ancestors(node.parentElement)]);
  const scrolls = (node) => /auto|scroll/.test(getComputedStyle(node).overflowY);

  /** A name may be 20 wide letters, which have to be cut short. Chinese breaks anywhere but in a short label. */
  function wordsOf(text) {
    if (text.parentElement.closest("bdi")) return text.data.matchAll(/^.{1,11}$/g);
    return text.data.matchAll(/^\p{sc=Han}{2}$|[[\p{L}\p{N}]--\p{sc=Han}]+/gv);
  }

  function isClipped(parent, box) {
    const clips = (node) =>
      !node.matches("bdi") && /hidden|clip/.test(getComputedStyle(node).overflowX);
    const frames = ancestors(parent).filter(
      (node) => clips(node) || node.matches("button:not(#board *), .player, body"),
    );
    return frames
      .map((node) => node.getBoundingClientRect())
      .some((it) => box.left < it.left - 1 || box.right > it.right + 1);
  }

  /** Whatever has a background and lies over the middle of a word. */
  function coverOf(parent, box) {
    const stack = document.elementsFromPoint(...middle(box));
    const over = stack.slice(
      0,
      Math.max(
        0,
        stack.findIndex((node) => node.contains(parent)),
      ),
    );
    const isOpaque = (node) => getComputedStyle(node).backgroundColor !== "rgba(0, 0, 0, 0)";
    return over.find((node) => isOpaque(node) && isSeen(node) && !node.closest(FLOATING));
  }

  // Or the browser would say nothing of what takes no pointer.
  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets = [solid];
  const words = [];
  const walker = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
  for (let previous; walker.nextNode();) {
    const { currentNode: text } = walker;
    const parent = text.parentElement;
    if (!text.data.trim() || !isSeen(parent) || parent.closest(`.unseen, h1, select, ${FLOATING}`))
      continue;
    if (parseFloat(getComputedStyle(parent).fontSize) < 12)
      damage.push(`${text.data} is under 12 px`);
    const name = previous?.parentElement.closest("bdi");
    if (
      name &&
      /^[.,:?!’،؟。？]/.test(text.data) &&
      boxesOf(text, 0, 1)[0].top >= name.getBoundingClientRect().bottom - 4
    )
      damage.push(`${previous.data} is parted from its punctuation`);
    previous = text;
    for (const { 0: word, index } of wordsOf(text)) {
      const [box, ...rest] = boxesOf(text, index, index + word.length);
      const isScrolledAway = (node) =>
        scrolls(node) && !holds(node.getBoundingClientRect(), middle(box));
      if (!box || ancestors(parent).some(isScrolledAway)) continue;
      const cover = coverOf(parent, box);
      if (rest.some((it) => it.top >= box.bottom - 4)) damage.push(`${word} is broken`);
      else if (cover) damage.push(`${word} is under ${cover.id || cover.tagName}`);
      else if (parent.closest("#table bdi")) continue;
      else if (isClipped(parent, box)) damage.push(`${word} is clipped`);
      words.push({ word, box, text });
    }
  }
  document.adoptedStyleSheets = [];
  for (const one of words) {
    const other = words.find((it) => it.text !== one.text && holds(it.box, middle(one.box)));
    if (other) damage.push(`${one.word} lies on ${other.word}`);
  }
  for (const name of document.querySelectorAll(".unbroken:not(.unseen *)")) {
    const block = ancestors(name).find((node) => getComputedStyle(node).display !== "inline");
    if (name.getBoundingClientRect().width > block.getBoundingClientRect().width + 1)
      damage.push(`${name.textContent} is wider than its line`);
  }

  /** Home leads with whichever of several things it has. A sheet is for reading, and scrolls. */
  function mainActions() {
    if (layer.matches("dialog")) return "#yes";
    const has = (selector) => [...layer.querySelectorAll(selector)].some(isSeen);
    const leads = ["#rescue", "[data-games-first] #unfinished li:first-child", "#file-offer"];
    return {
      home: leads.find(has) ?? "#invite, #code",
      guest: has("#repair") ? "#repair" : "#join.primary",
      waiting: "[data-do=copy]",
      searching: "#leave",
      match: "#prompts button, #actions button, #leave",
      ended: "#prompts button, #actions .primary",
      review: "#step-on",
    }[document.body.dataset.screen];
  }

  // With large text, the player expects to scroll.
  const isLargeText = parseFloat(getComputedStyle(root).fontSize) > 20;
  if (isLargeText || !mainActions()) return damage;
  const scrolled = layer.matches("dialog") ? 0 : scrollY;
  for (const action of [...layer.querySelectorAll(mainActions())].filter(isSeen)) {
    if (action.getBoundingClientRect().bottom + scrolled > innerHeight + 1)
      damage.push(`${action.id || action.textContent} is out of view`);
  }
  return damage;
}
