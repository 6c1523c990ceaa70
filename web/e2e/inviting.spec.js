// Getting a friend to the board.
import http from "node:http";
import { text } from "node:stream/consumers";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { expect, test } from "./support/fixtures.js";
import { X_WINS, play } from "./support/player.js";

const ONLY_HERE = /works only on this computer.*--lan/;
const away = (relay) => `http://games.test:${relay.port}/`;

test("the QR code and the clipboard hold the link, which admits to working only here", async ({
  visit,
  relay,
}) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const ada = await visit(relay.url, { permissions, colorScheme: "dark" });
  const link = await ada.invite();
  await expect(ada.page.locator("main .qr path")).toHaveAttribute("d", /^M/);
  const picture = PNG.sync.read(await ada.page.getByRole("img", { name: "QR code" }).screenshot());
  const options = { inversionAttempts: "dontInvert" };
  expect(jsQR(picture.data, picture.width, picture.height, options).data).toBe(link);
  await expect(ada.field("Invite link")).not.toBeEditable();
  await expect(ada.page.getByRole("main").getByText(ONLY_HERE)).toBeVisible();
  await ada.press("Copy link");
  await ada.sees("Copied");
  expect(await ada.page.evaluate(() => navigator.clipboard.readText())).toBe(link);
});

test("on plain http away from localhost, copying and playing work", async ({ visit, relay }) => {
  const ada = await visit(away(relay));
  expect(await ada.page.evaluate(() => [isSecureContext, "clipboard" in navigator])).toEqual([
    false,
    false,
  ]);
  const link = await ada.invite();
  await expect(ada.page.getByRole("main").getByText(ONLY_HERE)).toBeHidden();
  await expect(ada.button("Share")).toBeHidden();
  await ada.press("Copy link");
  await ada.sees("Copied");
  const bo = await ada.newTab(away(relay));
  await bo.sees("Three in a row");
  await bo.field("Room code").press("ControlOrMeta+v");
  await expect(bo.field("Room code")).toHaveValue(link);
  await bo.press("Join");
  await bo.join();
  await play(ada, bo, X_WINS);
});

test("a copy that fails does not say Copied", async ({ visit }) => {
  const ada = await visit();
  await ada.invite();
  await ada.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error("denied"));
    document.execCommand = () => false;
  });
  await ada.press("Copy link");
  await ada.sees("Copy it by hand");
  await expect(ada.status).not.toContainText("Copied");
});

test("the share sheet gets the relay's public link", async ({ visit, relay }) => {
  await relay.kill();
  await relay.start("--public-url", "https://games.test/ttt");
  const sheet = () => {
    navigator.share = async (shared) => {
      window.shared = shared;
      throw new DOMException("closed", "AbortError");
    };
  };
  const ada = await visit(relay.url, { prepare: (context) => context.addInitScript(sheet) });
  const link = await ada.invite();
  await ada.press("Share");
  expect(link).toMatch(/^https:\/\/games\.test\/ttt\/#room=\w{8}$/);
  expect(await ada.page.evaluate(() => window.shared)).toEqual({
    text: "Ada invites you to play Classic tic-tac-toe.",
    url: link,
  });
});

test("the host chooses O and taking turns, and a third visitor watches across games", async ({
  visit,
}) => {
  const ada = await visit();
  await ada.openOptions();
  await ada.select("You play", "O");
  await ada.field("Take turns going first").check();
  const link = await ada.invite();
  const bo = await visit(link);
  const cy = await visit(link);
  await cy.sees("Ada invited you to play");
  await ada.sees("Waiting for a friend");
  await bo.join();
  await expect(ada.page).toHaveTitle(/Bo joined/);
  await cy.press("Watch");
  await play(bo, ada, X_WINS);
  await cy.sees("Bo wins");
  await bo.press("Play Again");
  await cy.page.reload();
  await play(ada, bo, "5", "OX");
  await cy.seesBoard("... .O. ...");
  await cy.click(1);
  await cy.sees("Only the two players");
  await expect(cy.button("Fun Times")).toBeHidden();
});

test("an invite opens its room, whatever a chat has done to it", async ({ visit }) => {
  const link = await (await visit()).invite();
  const guest = await visit();
  for (const damaged of [
    `${link}.`,
    `${link})`,
    `${link} see you there`,
    link.replace("#", "%23"),
  ]) {
    await guest.page.goto("about:blank");
    await guest.page.goto(damaged);
    await guest.sees("Ada invited you");
  }
});

test("feedback appears in view, beside its control", async ({ visit, relay }) => {
  const failing = () => (navigator.share = () => Promise.reject(new Error("no")));
  const phone = { viewport: { width: 320, height: 480 }, permissions: ["clipboard-write"] };
  const ada = await visit(relay.url, {
    ...phone,
    prepare: (context) => context.addInitScript(failing),
  });
  const note = (text) => ada.page.locator(".note", { hasText: text });
  await ada.field("Room code").fill("0000 0000");
  await ada.press("Join");
  await expect(note("no room with that code")).toBeInViewport({ ratio: 1 });
  await ada.field("Room code").clear();
  await ada.invite();
  expect(await ada.page.evaluate(() => scrollY), "a new screen starts at its top").toBe(0);
  await ada.press("Copy link");
  await expect(note("Copied.")).toBeInViewport({ ratio: 1 });
  await ada.press("Share");
  await expect(note("Sharing did not work")).toBeInViewport({ ratio: 1 });
});

test("a chat's preview of an invite has a title, a line and a picture", async ({ relay }) => {
  await relay.kill();
  await relay.start("--public-url", "https://games.test/ttt");
  const page = await new Promise((resolve) => http.get(relay.url, resolve)).then(text);
  const tag = (name) => page.match(new RegExp(`property="og:${name}" content="([^"]+)"`))[1];
  expect([tag("title"), tag("description")]).toEqual([
    expect.stringContaining("tic-tac-toe"),
    expect.any(String),
  ]);
  const picture = await fetch(relay.url + tag("image").split("https://games.test/ttt/")[1]);
  expect(PNG.sync.read(Buffer.from(await picture.arrayBuffer()))).toMatchObject({
    width: 1200,
    height: 630,
  });
});
