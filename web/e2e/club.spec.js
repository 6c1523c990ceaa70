// A club's second week, on a small projector.
import { expect, test } from "./support/fixtures.js";
import { inspect } from "./support/inspect.js";
import { playUntil } from "./support/player.js";
import { enter, standings } from "./support/tournament.js";

const LONG_NAME = "Maximilianopoulos";

/** Runs in the page. Gives whatever the projector must not cut, and has. */
function findCuts() {
  const isCut = (node) => {
    const frame = node.closest("th, button").getBoundingClientRect();
    return [...node.getClientRects()].some((box) => box.right > frame.right + 1);
  };
  const notes = "#standings small, #standings bdi + span, #wall bdi";
  const link = document.querySelector("#sharing .link");
  return [...document.querySelectorAll(notes)]
    .filter(isCut)
    .map((node) => node.textContent)
    .concat(link.scrollWidth > link.clientWidth ? link.value : []);
}

test("a club plays two rounds with a clock for the game, and is deleted", async ({
  visit,
}, info) => {
  const teacher = await visit(undefined, { viewport: { width: 1024, height: 768 } });
  await teacher.press("Host a tournament");
  await teacher.field("Title (optional)").fill("Tuesday club");
  await teacher.select("Time for a move", "3+2");
  await expect(teacher.page.getByText("It will take about 15 min.")).toBeVisible();
  await teacher.press("Create tournament");
  await teacher.sees("Classic tournament");
  const link = await teacher.field("Invite link").inputValue();
  const phone = (url) => visit(url, { viewport: { width: 320, height: 568 } });
  const pupils = [await enter(phone, link, LONG_NAME), await enter(phone, link, LONG_NAME)];
  await expect(standings(teacher)).toHaveCount(2);
  await teacher.press("Start");
  await expect(pupils[0].page.getByRole("timer")).toHaveCount(2);
  await inspect(pupils[0], info.outputPath("clocks.png"));
  await pupils[1].press("Take a break");
  await expect(standings(teacher).last()).toContainText("on a break");
  await expect(teacher.page.locator("#standings .controls").first()).toHaveCSS("opacity", "0");
  expect(await teacher.page.evaluate(findCuts)).toEqual([]);
  await inspect(teacher, info.outputPath("running.png"));
  await playUntil(pupils, /win/);
  await teacher.press("Finish early");
  await teacher.answer("Finish now");
  await teacher.press("Play again");
  await teacher.answer("Play again");

  await teacher.press(`Rename ${LONG_NAME}.*2`);
  await teacher.field("New name").fill("Bo B");
  await teacher.answer("Rename");
  await expect(teacher.field("New name")).toHaveAttribute("aria-invalid", "true");
  await inspect(teacher, info.outputPath("renaming.png"));
  await teacher.answer("BoB");
  await teacher.press("Start");
  await teacher.press("Finish early");
  await teacher.answer("Finish now");
  await expect(teacher.page.getByRole("table", { name: "All rounds" })).toContainText("BoB");
  await teacher.select("Round", "Round 1");
  await expect(standings(teacher)).toHaveText([/^1Max.*#1/, /^2BoB/]);
  await inspect(teacher, info.outputPath("rounds.png"));
  await pupils[0].sees("The tournament is over");
  await inspect(pupils[0], info.outputPath("rounds-phone.png"));
  const saved = teacher.page.waitForEvent("download");
  await teacher.press("Download all rounds");
  expect((await saved).suggestedFilename()).toMatch(
    /^all-rounds-Tuesday club-\d{4}-\d\d-\d\d-round-2.csv$/,
  );

  await teacher.page.locator("#home").click();
  await teacher.page.getByRole("link", { name: "Tuesday club" }).click();
  await teacher.press("Delete tournament");
  await teacher.answer("Delete");
  await pupils[0].sees("The host has deleted this tournament.");
});
