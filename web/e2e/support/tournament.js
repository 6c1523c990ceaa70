// A tournament's host and entrants, on the page.
import { expect } from "@playwright/test";

export const standings = ({ page }) =>
  page.getByRole("table", { name: "Standings" }).locator("tbody tr");

/** Without a `length`, it is the page's default. */
export async function host(visit, game, length) {
  const teacher = await visit();
  await teacher.choose(game);
  await teacher.press("Host a tournament");
  if (length) await teacher.select("Length", length);
  await teacher.press("Create tournament");
  await teacher.sees(`${game} tournament`);
  return { teacher, link: await teacher.field("Invite link").inputValue() };
}

export async function enter(visit, link, name) {
  const pupil = await visit(link);
  await pupil.enter(name, "Join");
  await expect(pupil.field("Your name")).toBeHidden();
  return pupil;
}
