// The real programs that tests run.
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import path from "node:path";
import { expect } from "@playwright/test";

export const ROOT = path.resolve(import.meta.dirname, "../../..");

export function binary(name) {
  return path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug", name);
}

export class Program {
  output = "";

  constructor(command, args, options) {
    this.child = spawn(command, args, options);
    this.exited = once(this.child, "close");
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.on("data", (data) => (this.output += data));
    }
  }

  async says(pattern, timeout) {
    await expect.poll(() => this.output, { timeout, intervals: [20] }).toMatch(pattern);
    return this.output.match(pattern);
  }

  types(...lines) {
    this.child.stdin.write(lines.map((line) => `${line}\n`).join(""));
    return this;
  }

  async stop(signal = "SIGKILL") {
    this.child.kill(signal);
    await this.exited;
  }
}

export class Relay {
  port = 0;
  binary = binary("relay");

  constructor(data) {
    this.data = data;
  }

  /** Starts, or starts again on the same port. */
  async start(...args) {
    const options = ["--port", this.port, "--data", this.data, ...args];
    this.program = new Program(this.binary, options);
    const [url, port] = await this.program.says(/http:\/\/127\.0\.0\.1:(\d+)\//);
    Object.assign(this, { url, port: Number(port) });
  }

  kill() {
    return this.program.stop();
  }
}

export async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function answers(url, timeout) {
  const ok = () =>
    fetch(url).then(
      (response) => response.ok,
      () => false,
    );
  await expect.poll(ok, { timeout }).toBe(true);
}
