// Proxies and networks that fail in other ways than by closing.
import { expect, test } from "./support/fixtures.js";

test("a network that passes HTTP and blocks WebSockets is named", async ({ visit, cable }) => {
  const link = Object.assign(await cable(), { blocksSockets: true });
  const ada = await visit(link.url);
  await ada.enter("Ada", "Invite a friend");
  await ada.sees("This network blocks the WebSockets");
  link.mend();
  await ada.sees("Waiting for a friend");
});

test("a full relay says so, and not that it cannot be reached", async ({ match, visit, relay }) => {
  await relay.kill();
  await relay.start("--max-connections", "3");
  const { link } = await match();
  await (await visit(link)).sees("are playing");
  const late = await visit();
  await late.enter("Di", "Quick match");
  await late.sees("The server is full");
  await expect(late.status).not.toContainText("reached");
});
