// A TCP proxy that stands for one player's network, and fails on request.
import { once } from "node:events";
import net from "node:net";

export class Cable {
  /** What each direction does with the bytes of a WebSocket: "pass", "hold" or "lose". */
  up = "pass";
  down = "pass";
  plugged = true;
  /** How many chunks were held or lost. */
  stopped = 0;
  /** An HTTP status that it answers with, as a proxy does whose relay is down. */
  answer = null;
  /** Whether it refuses WebSockets, and passes plain HTTP. */
  blocksSockets = false;
  /** How many WebSockets have been asked for. */
  dials = 0;
  #isBlackHole = false;
  #swallowed = new Set();
  #sockets = new Set();
  #held = [];

  async connect(port) {
    this.server = net.createServer((near) => this.#carry(near, port)).listen(0, "127.0.0.1");
    await once(this.server, "listening");
    this.url = `http://127.0.0.1:${this.server.address().port}/`;
    return this;
  }

  #carry(near, port) {
    if (!this.plugged) return near.destroy();
    const far = net.connect(port, "127.0.0.1");
    let isWebSocket = false;
    if (this.#isBlackHole) this.#swallowed.add(near).add(far);
    for (const [from, to, way] of [
      [near, far, "up"],
      [far, near, "down"],
    ]) {
      this.#sockets.add(from.setNoDelay());
      from.on("error", () => this.#swallowed.has(to) || to.destroy());
      from.on("close", () => this.#swallowed.has(to) || to.end());
      from.on("data", (data) => {
        const isDial = data.includes("GET /ws ");
        this.dials += Number(isDial);
        isWebSocket ||= isDial;
        if (this.#swallowed.has(from)) return;
        const status = isDial && this.blocksSockets ? 403 : this.answer;
        if (status)
          return near.end(
            `HTTP/1.1 ${status} Proxy\r\nconnection: close\r\ncontent-length: 5\r\n\r\nproxy`,
          );
        if (!isWebSocket || this[way] === "pass") return to.write(data);
        this.stopped += 1;
        if (this[way] === "hold") this.#held.push([to, data]);
      });
    }
  }

  /** Works again, and delivers what was held. */
  mend() {
    Object.assign(this, {
      up: "pass",
      down: "pass",
      plugged: true,
      answer: null,
      blocksSockets: false,
    });
    this.#isBlackHole = false;
    for (const [to, data] of this.#held.splice(0)) to.write(data);
  }

  /** Breaks every connection, and refuses new ones until it is mended. */
  cut() {
    this.plugged = false;
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets.clear();
  }

  /** Never answers or closes a connection again, HTTP included. Mending lets only new ones through. */
  swallow() {
    this.#isBlackHole = true;
    for (const socket of this.#sockets) this.#swallowed.add(socket);
  }

  /** Breaks every connection, and answers new ones with an HTTP status. */
  fail(status) {
    this.cut();
    Object.assign(this, { plugged: true, answer: status });
  }

  close() {
    this.cut();
    this.server.close();
  }
}
