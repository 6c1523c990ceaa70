// Clocks, resigning, offers, reactions, moving a seat, and names.
import { expect, test } from "./support/fixtures.js";
import { X_WINS, play } from "./support/player.js";

test("a clock runs down for both players", async ({ match }) => {
  const { ada, bo } = await match({ clock: "30 seconds", prepare: (it) => it.clock.install() });
  for (const { page } of [ada, bo]) await expect(page.getByRole("timer")).toHaveText(/^0:[23]\d$/);
  await ada.page.clock.fastForward(21_000);
  await expect(ada.page.getByRole("timer")).toHaveText(/^0:0\d$/);
});

test("a player resigns, and a new match in another game takes one tap", async ({ match }) => {
  const { ada, bo, link } = await match({ game: "Vanishing" });
  await bo.fromMenu("Resign");
  await bo.answer("Resign");
  await ada.sees("Bo resigned.");
  await ada.press("Fun Times");
  await bo.sees("Ada won the match");
  await bo.press("Ultimate");
  await ada.sees("Bo offers a new match of Ultimate.");
  await ada.press("Accept");
  await ada.at(9, 9).click();
  await expect(bo.at(9, 9)).toHaveAccessibleName("Row 9, column 9, X");
  await bo.page.reload();
  await bo.sees("Play in the bottom right board.");
  expect(bo.page.url()).not.toBe(link);
});

test("a reaction is seen and announced, until reactions are muted", async ({ match }) => {
  const { ada, bo } = await match();
  await ada.fromMenu("Good move");
  await bo.sees("Ada says: Good move");
  await expect(bo.page.getByRole("region", { name: "Players and score" })).toContainText("👏");
  await bo.press("Reactions and more");
  await bo.page.getByLabel("Mute my opponent’s reactions").check();
  await expect(bo.page.getByRole("dialog").getByRole("button", { name: "Resign" })).toBeVisible();
  await bo.answer("Close");
  await play(ada, bo, "5");
  await ada.fromMenu("Wow");
  await ada.sees("Ada says: Wow");
  await ada.page.close();
  await bo.sees("Ada is away");
  await expect(bo.page.getByRole("region", { name: "Players and score" })).not.toContainText("😮");
});

test("a private link moves a seat, and its secret stays out of the address bar and the log", async ({
  match,
  visit,
  relay,
}) => {
  const { ada, bo, link } = await match();
  const laptop = await visit(link);
  await expect(laptop.page.getByText("Is one of them you?")).toBeVisible();
  await ada.fromMenu("Continue on another device");
  await expect(ada.page.getByRole("dialog")).toContainText("This is not the invite.");
  const secret = await ada.field("Private link").inputValue();
  await ada.page.close();
  await laptop.page.goto(secret);
  await play(laptop, bo, X_WINS);
  await expect(laptop.page).toHaveURL(link);
  expect(relay.program.output).not.toContain(secret.split("seat=")[1]);
});

test("Home says who is waiting, and a waiter plays the computer until the stranger comes", async ({
  visit,
}) => {
  const ada = await visit();
  const bo = await visit();
  const somebody = bo.page.getByText("Somebody is waiting to play Vanishing.");
  await ada.choose("Vanishing");
  await ada.enter("Ada", "Quick match");
  await expect(somebody).toBeVisible();
  await ada.press("Play the computer");
  await ada.cell(5).click();
  await ada.sees("Computer played");
  await bo.choose("Vanishing");
  const generated = await bo.field("Your name").getAttribute("placeholder");
  await bo.press("Quick match");
  await ada.sees(`${generated} joined`);
  await bo.page.close();
  await ada.sees("Still looking for an opponent.");
  await ada.seesCell(5, "X");
});

test("a refused name is repaired with a tap, and Not you? forgets its owner", async ({
  visit,
  relay,
}) => {
  const ada = await visit();
  await ada.enter("Mary Jane", "Invite a friend");
  await ada.press("Use ");
  await ada.sees("Waiting for a friend");
  const next = await ada.newTab(relay.url);
  await ada.page.close();
  await expect(next.field("Your name")).toHaveValue("MaryJane");
  await next.press("Not you\\?");
  await next.answer("Forget");
  await next.page.reload();
  await expect(next.field("Your name")).toHaveValue("");
  await expect(next.page.getByRole("link", { name: /Waiting/ })).toHaveCount(0);
});
