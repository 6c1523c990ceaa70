// Every screen, in both themes, at many sizes and in three languages.
import { expect, test } from "./support/fixtures.js";
import { inspect } from "./support/inspect.js";
import { X_WINS } from "./support/player.js";

const WIDEST = "W".repeat(20);
/** A finished game of ultimate, as a review's link has it. */
const ULTIMATE = "299441188332266223366116677337788115511446666443319634499395565282587955";

/** scripts/test tours the first of these, and scripts/test-release the others. */
const LOOKS = [
  {
    name: "phone-dark",
    width: 375,
    height: 553,
    colorScheme: "dark",
    names: ["Bartholomew", "李雷"],
  },
  { name: "laptop", width: 1280, height: 800, names: ["Ada", WIDEST] },
  { name: "sideways", width: 568, height: 320, names: ["Maximiliana", "Bo"] },
  { name: "german", width: 320, height: 480, locale: "de", names: [WIDEST, "Jürgen"] },
  {
    name: "arabic",
    width: 320,
    height: 568,
    locale: "ar",
    colorScheme: "dark",
    names: ["ليلى", "Bo7"],
  },
  { name: "large-text", width: 375, height: 667, fontSize: 32, names: ["Ada", "Bo"] },
];

/** A player who goes by what the buttons do, and so can be given any language. */
class Visitor {
  constructor({ page }, look, file) {
    Object.assign(this, { page, look, file });
  }

  async press(...actions) {
    for (const action of actions)
      await this.page.locator(`[data-do="${action}"]:visible`).last().click();
  }

  async enter(name, action) {
    await this.page.locator("#name").fill(name);
    await this.press(action);
  }

  choose(game) {
    return this.page.locator(`[name=game][value=${game}]`).check();
  }

  link() {
    return this.page.locator("#sharing .link").inputValue();
  }

  async move(cell) {
    await this.page.locator(`#cell-${cell}[aria-disabled=false]`).click();
    await expect(this.page.locator(`#cell-${cell}[data-mark]:not([data-pending])`)).toBeVisible();
  }

  /** Waits for a screen, and for an element on it, and then inspects it. */
  async check(name, screen, selector = "#headline") {
    await expect(this.page.locator(`[data-screen="${screen}"] ${selector}`).first()).toBeVisible();
    await this.page.evaluate(() => scrollTo(0, 0));
    await inspect(this, this.file(name));
    const inView = ["match", "review", "puzzle"].includes(screen) ? ["#board", "#headline"] : [];
    for (const id of inView)
      await expect.soft(this.page.locator(id), name).toBeInViewport({ ratio: 0.99, timeout: 1000 });
  }
}

for (const look of LOOKS) {
  const { width, height, colorScheme, locale, fontSize, names } = look;
  const tour = (title, steps) =>
    test(
      `${title} are accessible and fit: ${look.name}`,
      { tag: look === LOOKS[0] ? [] : "@release" },
      async ({ visit, relay }, info) => {
        test.setTimeout(300_000);
        let count = 10;
        const open = async (url) => {
          const { page } = await visit(url, { viewport: { width, height }, colorScheme, locale });
          if (fontSize)
            await (
              await page.context().newCDPSession(page)
            ).send("Page.setFontSizes", { fontSizes: { standard: fontSize } });
          return new Visitor({ page }, look, (name) => info.outputPath(`${count++}-${name}.png`));
        };
        await steps(open, relay);
      },
    );

  tour("a match's screens", async (open, relay) => {
    const ada = await open();
    await ada.page.locator("summary").click();
    await ada.page.locator("[name=clock]").selectOption("60");
    await ada.check("home", "home");
    await ada.enter(names[0], "quick");
    await ada.check("searching", "searching");
    await ada.press("leave", "invite");
    await ada.check("waiting", "waiting", "main .qr path[d^=M]");
    const link = await ada.link();
    const bo = await open(await ada.link());
    await bo.enter("not a name", "join");
    await bo.check("bad-name", "guest", "#repair");
    await bo.enter(names[1], "join");
    await ada.check("first-move", "match");
    const board = await ada.page.locator("#board").boundingBox();
    for (const [turn, cell] of [...X_WINS].entries()) await [ada, bo][turn % 2].move(cell);
    await bo.press("again");
    await ada.check("won", "match", "#aside span");
    if (!fontSize)
      expect
        .soft(await ada.page.locator("#board").boundingBox(), "the board stays put")
        .toEqual(board);
    await (await open(link)).check("full", "guest", "#watch");
    await bo.press("review");
    await bo.check("review", "review");
    await ada.press("menu");
    await ada.check("menu", "match", "#menu");
    await ada.press("transfer");
    await ada.check("transfer", "match", "#transfer .qr path[d^=M]");
    await ada.press("no", "again");
    await bo.press("leave");
    await bo.page.locator("#previous").waitFor();
    await bo.page.locator("#home").click();
    await bo.check("question", "match", "#question");
    await bo.press("yes");
    await bo.check("home-with-history", "home", "#unfinished a");
    await expect.soft(bo.page.locator("#unfinished a")).toBeInViewport();
    await ada.move(5);
    await ada.check("away", "match", "[data-away]");
    await ada.press("menu", "fun-times", "yes");
    await ada.check("statistics", "ended", "#statistics small");
    await ada.page.goto(`${relay.url}#games`);
    await ada.check("past-games", "past-games", "#finished a");
    await ada.page.goto(`${relay.url}#room=00000000`);
    await ada.check("gone", "dead-end");

    const cy = await open();
    await cy.enter(names[0], "invite");
    await cy.page.locator("#room-code:visible").waitFor();
    const di = await open(await cy.link());
    await di.enter(names[1], "join");
    await cy.move(5);
    await di.page.close();
    await cy.check("slow-game", "match", "#nudge-button");
    await cy.press("nudge");
    await cy.check("nudge", "match", "#nudge .qr path[d^=M]");
    await relay.kill();
    await bo.press("quick");
    await bo.check("unreachable", "home", "#rescue");
  });

  tour("the new games' and a tournament's screens", async (open, relay) => {
    const ada = await open(`${relay.url}#local&game=vanishing`);
    for (const cell of "124597") await ada.move(cell);
    await ada.check("vanishing", "match", "[data-fading]");
    const bo = await open(`${relay.url}#review=X${ULTIMATE}&game=ultimate`);
    await bo.page.locator("#progress").waitFor({ state: "attached" });
    await expect(bo.page.locator("#graph")).toBeVisible();
    await expect(bo.page.locator("#progress")).toBeHidden({ timeout: 90_000 });
    await bo.check("ultimate-review", "review");
    await bo.press("show-best");
    await bo.check("best-moves", "review", "#best-moves li");
    await bo.page.goto(`${relay.url}#puzzle=5`);
    await bo.check("puzzle", "puzzle", "#board [aria-disabled=false]");
    await bo.press("show-solution");
    await bo.check("solution", "puzzle", "#board[data-over]");
    await bo.page.goto(`${relay.url}#local&game=ultimate`);
    for (const cell of ULTIMATE.match(/../g).slice(0, 30)) await bo.move(cell);
    await bo.press("hint");
    await bo.page.locator("#board [data-advice=hint]").hover();
    await bo.check("ultimate", "match", "[data-won]");
    await bo.press("rules");
    await bo.check("rules", "match", "#rules");

    const host = await open();
    await host.choose("ultimate");
    await host.press("host");
    await host.check("hosting", "hosting");
    await host.press("create");
    await host.page.locator("#tournament").waitFor();
    const pupils = [await open(await host.link()), await open(await host.link())];
    await pupils[0].check("entering", "guest");
    for (const [index, pupil] of pupils.entries()) await pupil.enter(names[index], "join");
    await pupils[0].check("entered", "standings", "#table");
    await host.check("lobby", "projector", "tbody tr + tr");
    await host.press("start");
    await pupils[0].check("paired", "match");
    await host.check("running", "projector", "#wall li");
    await pupils[1].press("menu", "resign", "yes");
    await pupils[0].page.locator("#board:not([data-hand])").waitFor();
    await host.press("finish", "yes");
    await host.check("podium", "projector", "#podium li");
    await pupils[0].check("final-table", "standings", "#podium li");
  });
}
