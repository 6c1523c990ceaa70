// The page behind nginx and behind Trunk.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "../support/fixtures.js";
import { TIE, X_WINS, play } from "../support/player.js";
import { Program, ROOT, answers, freePort } from "../support/processes.js";

const read = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");

/** The `location` block from the manual, so that what is documented is what is tested. */
function nginxConfig(port, relayPort) {
  const [location] = read("docs/hosting.md").match(/location \/games\/ttt\/ \{[^}]*\}/);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  return `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
    http {
      access_log off; ${folders.map((name) => `${name}_temp_path ${name};`).join(" ")}
      server { listen 127.0.0.1:${port}; ${location.replace(":3000", `:${relayPort}`)} }
    }`;
}

test("behind nginx under a sub-path, a match sits idle for 90 s and plays on", async ({
  match,
  relay,
}, info) => {
  test.setTimeout(180_000);
  const port = await freePort();
  const config = info.outputPath("nginx.conf");
  fs.writeFileSync(config, nginxConfig(port, relay.port));
  const nginx = new Program(process.env.NGINX_BIN, [
    "-e",
    "stderr",
    "-p",
    info.outputDir,
    "-c",
    config,
  ]);
  try {
    await answers(`http://127.0.0.1:${port}/games/ttt/healthz`);
    const page = `http://games.test:${port}/games/ttt/`;
    const urls = [];
    const prepare = (context) => {
      context.on("request", (request) => urls.push(request.url()));
      context.on("page", (tab) => tab.on("websocket", (socket) => urls.push(socket.url())));
    };
    const { ada, bo, link } = await match({ adaAt: page.slice(0, -1), boAt: page, prepare });
    expect(link).toMatch(`${page}#room=`);
    await play(ada, bo, "14");
    expect(urls.filter((url) => !url.includes("/games/ttt"))).toEqual([]);
    const sockets = () => urls.filter((url) => url.endsWith("/games/ttt/ws")).length;
    const before = sockets();
    // nginx's own timeout of 60 s is the point, so this wait is a real one.
    await sleep(90_000);
    await play(ada, bo, "253");
    expect(sockets(), "no socket was dropped").toBe(before);
  } finally {
    await nginx.stop();
  }
});

test("several games are played through trunk serve", async ({ match, relay }, info) => {
  test.setTimeout(900_000);
  const port = await freePort();
  const config = info.outputPath("Trunk.toml");
  const moved = read("Trunk.toml").replace(/"(index\.html|core\/|web\/|engine\/)/g, `"${ROOT}/$1`);
  fs.writeFileSync(config, moved.replace(":3000", `:${relay.port}`));
  const env = { ...process.env, NO_COLOR: "true" };
  const trunk = new Program("trunk", ["serve", "--offline", "--config", config, "--port", port], {
    cwd: ROOT,
    env,
  });
  try {
    await trunk.says(/server listening|ERROR/, 840_000);
    const url = `http://127.0.0.1:${port}/`;
    await answers(`${url}web_bg.wasm`);
    const { ada, bo } = await match({ adaAt: url, boAt: url });
    await play(ada, bo, X_WINS);
    await ada.press("Play Again");
    await play(ada, bo, TIE);
    await ada.press("Fun Times");
    await bo.seesStatistics("Bo", "Ada", 2, 0, 1, 1);

    // The modules that load on demand.
    await ada.press("New match");
    await ada.choose("Ultimate");
    await ada.invite();
    await expect(ada.page.locator("main .qr path")).toHaveAttribute("d", /^M/);
    await ada.press("Cancel");
    await ada.press("Play the computer");
    await ada.at(5, 5).click();
    await ada.sees("Computer played");
  } finally {
    await trunk.stop("SIGINT");
    await info.attach("trunk", { body: trunk.output });
  }
});
