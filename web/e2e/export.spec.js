// The page as `relay --export` writes it, on a server that knows nothing of the game.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { pathToFileURL } from "node:url";
import { isControlled } from "./support/builds.js";
import { expect, test } from "./support/fixtures.js";
import { inspect } from "./support/inspect.js";
import { binary } from "./support/processes.js";

const ABOUT = "https://example.org/privacy?a=1&copy=2";
const exportTo = (folder, ...options) =>
  execFileSync(binary("relay"), ["--export", folder, ...options], { stdio: "pipe" });
const aboutLink = (player) => player.page.getByRole("link", { name: "About this site" });

test("under any path it has all that needs no relay, also offline, and asks for nothing else", async ({
  visit,
  run,
}, info) => {
  exportTo(info.outputPath("site/a school/games"), "--about-url", ABOUT);
  const server = run("python3", [
    "-u",
    "-m",
    "http.server",
    "0",
    "--bind",
    "127.0.0.1",
    "--directory",
    info.outputPath("site"),
  ]);
  const url = `http://127.0.0.1:${(await server.says(/port (\d+)/))[1]}/a%20school/games/`;
  const ada = await visit(url, { viewport: { width: 360, height: 640 } });
  await expect(ada.button("Play the computer")).toBeEnabled();
  await ada.openOptions();
  await inspect(ada, info.outputPath("home.png"));
  for (const name of ["Invite a friend", "Quick match", "Join", "Host a tournament"])
    await expect(ada.button(name)).toBeHidden();
  await expect(ada.field("Room code")).toBeHidden();
  await expect(aboutLink(ada)).toHaveAttribute("href", ABOUT);
  await ada.field("Your name").press("Enter");
  await ada.page.goto(`${url}#room=K7QM2XAB`);
  await ada.sees("no play between two devices");

  await isControlled(ada);
  await ada.page.reload();
  await server.says(/rules\/.*" 200/);
  await expect
    .poll(() =>
      ada.page.evaluate(async () => {
        const [kept] = await caches.keys();
        const files = (await (await caches.open(kept)).keys()).map((request) => request.url);
        return ["worker.js", "worker_bg.wasm", "engine.js", "puzzles.txt"].every((name) =>
          files.some((it) => it.endsWith(name)),
        );
      }),
    )
    .toBe(true);
  expect(server.output).not.toMatch(/" 404/);
  await server.stop();
  for (const [fragment, text] of [
    ["puzzle=1", "Win in"],
    ["review=X14253", "X"],
    ["computer=O-hard&game=ultimate", "Your turn"],
  ]) {
    await ada.page.goto("about:blank");
    await ada.page.goto(`${url}#${fragment}`);
    await ada.sees(text);
  }
});

test("opened from disk it says what to do, and it replaces only an earlier export", async ({
  visit,
}, info) => {
  const index = info.outputPath("site/index.html");
  exportTo(info.outputPath("site"));
  exportTo(info.outputPath("site"));
  const { page } = await visit(pathToFileURL(index).href, { locale: "de-AT" });
  await expect(page.locator("main")).toContainText("läuft nicht aus einer Datei");
  fs.writeFileSync(index, "Our school");
  expect(() => exportTo(info.outputPath("site"))).toThrow("it has another index.html");
  expect(fs.readFileSync(index, "utf8")).toBe("Our school");
});

test("a relay links to its host's notice, if it has one", async ({ visit, relay }) => {
  const before = await visit();
  await before.isAtHome();
  await expect(before.page.getByText("About this site")).toBeHidden();
  await relay.kill();
  await relay.start("--about-url", ABOUT);
  await expect(aboutLink(await visit())).toHaveAttribute("href", ABOUT);
});

test("it loads without its final slash, and offline from a host with no folder index", async ({
  visit,
}, info) => {
  const site = info.outputPath("site");
  exportTo(`${site}/games`);
  const types = {
    js: "text/javascript",
    wasm: "application/wasm",
    css: "text/css",
    html: "text/html",
  };
  const server = http.createServer((request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(
      /^\/games$/,
      "/games/index.html",
    );
    fs.readFile(site + path, (error, file) =>
      response
        .writeHead(error ? 403 : 200, {
          "content-type": types[path.split(".").pop()] ?? "text/plain",
        })
        .end(file),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/games`;
  const ada = await visit(`${url}#local`);
  await expect(ada.cell(5)).toBeVisible();
  const isKept = async () => {
    const registration = await navigator.serviceWorker.getRegistration(location.href);
    if (registration?.active?.state !== "activated") return false;
    const files = await (await caches.open((await caches.keys())[0])).keys();
    return files.some((file) => file.url.endsWith("en.json"));
  };
  await expect.poll(() => ada.page.evaluate(isKept)).toBe(true);
  server.close().closeAllConnections();
  await ada.page.goto(`${url}/index.html`);
  await ada.isAtHome();
});
