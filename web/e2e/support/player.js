// The page as a person meets it: by the names that a screen reader would give.
import { expect } from "@playwright/test";
import { shieldsDown } from "./shields.js";

export const X_WINS = "14253";
export const O_WINS = "142596";
export const TIE = "513746289";

const place = (digit) => `Row ${Math.ceil(digit / 3)}, column ${((digit - 1) % 3) + 1}, `;

export class Player {
  constructor(page) {
    this.page = page;
    this.status = page.getByRole("status");
    this.mistakes = page.getByRole("list", { name: "Mistakes" }).getByRole("button");
  }

  button(name) {
    return this.page.getByRole("button", { name: new RegExp(`^${name}`) });
  }

  press(name) {
    return this.button(name).click();
  }

  field(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  cell(digit) {
    return this.button(place(digit));
  }

  /** A cell of any game, by its row and column. */
  at(row, column) {
    return this.button(`Row ${row}, column ${column}, `);
  }

  choose(game) {
    return this.page
      .getByRole("radiogroup", { name: "Game" })
      .getByRole("radio", { name: game })
      .check();
  }

  openOptions() {
    return this.page.getByText("Options", { exact: true }).click();
  }

  select(name, option) {
    return this.page.getByRole("combobox", { name }).selectOption(option);
  }

  /** Presses a button of the open dialog. */
  answer(name) {
    return this.page.getByRole("dialog").getByRole("button", { name }).click();
  }

  /** Presses a button behind "Reactions and more". */
  async fromMenu(name) {
    await this.press("Reactions and more");
    await this.answer(name);
  }

  /** Ends the match in the middle of a game. */
  async endMatch() {
    await this.fromMenu("Fun Times");
    await this.answer("End match");
  }

  /** Plays the first cell that can be played, if there is one, and says whether there was. */
  moveIfAble() {
    return this.page.evaluate(() => {
      const cell = document.querySelector('[data-screen="match"] #board [aria-disabled="false"]');
      cell?.click();
      return Boolean(cell);
    });
  }

  /** Clicks a cell, even one that is marked as unavailable. */
  click(digit) {
    return this.force(this.cell(digit));
  }

  async force(cell) {
    await cell.waitFor();
    await this.page.evaluate(shieldsDown);
    await cell.click({ force: true });
  }

  sees(text) {
    return expect(this.status).toContainText(text);
  }

  /** Waits until Home can be used, in any language. It is painted sooner. */
  isAtHome() {
    return expect(this.page.locator('body[data-screen="home"]')).toBeVisible();
  }

  seesCell(digit, content) {
    return expect(this.cell(digit)).toHaveAccessibleName(place(digit) + content);
  }

  /** `board` is like "X.. .O. ...". */
  async seesBoard(board) {
    const read = (cells) => cells.map((cell) => cell.ariaLabel.split(", ").slice(2).join());
    const cells = [...board.replaceAll(" ", "")].map((mark) => (mark === "." ? "empty" : mark));
    await expect.poll(() => this.button("Row").evaluateAll(read)).toEqual(cells);
  }

  seesStatistics(...values) {
    const labels = ["Player", "Last move by", "Games played", "Wins", "Losses", "Ties"];
    const lines = this.page.getByRole("region", { name: "Statistics" }).getByRole("listitem");
    return expect(lines).toHaveText(values.map((value, i) => `${labels[i % 6]}: ${value}`));
  }

  seesTotals(wins, losses, ties) {
    const totals = [`Wins ${wins}`, `Losses ${losses}`, `Ties ${ties}`];
    return expect(this.page.locator("#totals li")).toHaveText(totals);
  }

  async enter(name, button) {
    await this.field("Your name").fill(name);
    await this.press(button);
  }

  async invite(name = "Ada") {
    await this.enter(name, "Invite a friend");
    await this.sees("Waiting for a friend");
    return this.field("Invite link").inputValue();
  }

  async join(name = "Bo") {
    await this.sees("invited you");
    await this.enter(name, "Join");
    await expect(this.cell(1)).toBeVisible();
  }

  /** Opens another tab of the same browser. */
  async newTab(url) {
    const page = await this.page.context().newPage();
    await page.goto(url);
    return new Player(page);
  }
}

/** Plays cells in turn, `first` opening, and waits until both players see each one confirmed. */
export async function play(first, second, digits, marks = "XO") {
  for (const [turn, digit] of [...digits].entries()) {
    await [first, second][turn % 2].cell(digit).click();
    for (const player of new Set([first, second])) await player.seesCell(digit, marks[turn % 2]);
  }
}

/** Has each player take the first cell that they can, until the first one's status matches. */
export async function playUntil(players, pattern, timeout = 60_000) {
  const step = async () => {
    for (const player of players) await player.moveIfAble();
    return players[0].status.textContent();
  };
  await expect.poll(step, { intervals: [20], timeout }).toMatch(pattern);
}

export const GAME_OVER = /You win!|wins|It’s a tie/;
