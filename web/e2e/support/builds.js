// Stands between a browser and the relay, to count what is fetched or to pretend an upgrade.
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { expect } from "@playwright/test";

/** An HTTP proxy that records each response, and can pass the relay off as another build. */
export async function recordingProxy(relay) {
  const log = { responses: [], sockets: [], build: null };
  const real = (await (await fetch(relay.url)).text()).match(/"(\w{12})\/web\.js/)[1];
  const server = http.createServer(async (request, response) => {
    const build = log.build ?? real;
    const headers = log.build ? {} : request.headers;
    const path = log.build ? request.url.replace(real, "gone").replace(build, real) : request.url;
    const [answer] = await once(http.get(new URL(path, relay.url), { headers }), "response").catch(
      () => [],
    );
    if (!answer) return response.destroy();
    let body = Buffer.concat(await answer.toArray());
    if (log.build && ["/", "/sw.js"].includes(path))
      body = Buffer.from(`${body}`.replaceAll(real, build));
    if (answer.headers.link) answer.headers.link = answer.headers.link.replace(real, build);
    log.responses.push({
      url: request.url,
      status: answer.statusCode,
      encoding: answer.headers["content-encoding"],
    });
    // Node would add headers of its own, which are not the relay's bytes.
    response.removeHeader("connection");
    response.writeHead(answer.statusCode, answer.headers).end(body);
  });
  server.on("upgrade", ({ rawHeaders }, near) => {
    const far = net.connect(relay.port, "127.0.0.1");
    far.write(
      `GET /ws HTTP/1.1\r\n${rawHeaders.map((part, index) => part + (index % 2 ? "\r\n" : ": ")).join("")}\r\n`,
    );
    for (const [from, to] of [
      [near, far],
      [far, near],
    ])
      from.on("error", () => to.destroy()).pipe(to);
  });
  server.on("connection", (socket) => log.sockets.push(socket));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(log, { real, port: server.address().port });
}

export const isControlled = ({ page }) =>
  page.waitForFunction(() => navigator.serviceWorker.controller);

/** Waits until the service worker has every file that the build lists. */
export function keepsEverything({ page }) {
  const hasAll = async () => {
    const list = new URL("../files.json", document.querySelector("link[rel=stylesheet]").href);
    const files = await (await fetch(list)).json();
    return (await Promise.all(files.map((file) => caches.match(new URL(file, list))))).every(
      Boolean,
    );
  };
  return expect.poll(() => page.evaluate(hasAll)).toBe(true);
}
