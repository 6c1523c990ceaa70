// Safari's engine, in a virtual display, driven over plain WebDriver.
import fs from "node:fs";
import { Program, answers, freePort } from "./processes.js";
import { shieldsDown } from "./shields.js";

const FIND_TIMEOUT_MS = 30_000;

export class WebKit {
  #programs = [];
  #url = "";

  async start() {
    const screen = new Program("Xvfb", [
      "-displayfd",
      "1",
      "-nolisten",
      "tcp",
      "-screen",
      "0",
      "1280x900x24",
    ]);
    this.#programs.push(screen);
    const [[, display], port] = [await screen.says(/^(\d+)$/m), await freePort()];
    const env = { ...process.env, DISPLAY: `:${display}` };
    this.#programs.push(new Program("WebKitWebDriver", [`--port=${port}`], { env }));
    this.#url = `http://127.0.0.1:${port}`;
    await answers(`${this.#url}/status`);
    const { sessionId } = await this.#ask("POST", "/session", { capabilities: {} });
    this.#url += `/session/${sessionId}`;
    await this.#ask("POST", "/timeouts", { implicit: FIND_TIMEOUT_MS });
  }

  async #ask(method, path, body) {
    const response = await fetch(this.#url + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path} ${JSON.stringify(body)}: ${value.error}`);
    return value;
  }

  goto(url) {
    return this.#ask("POST", "/url", { url });
  }

  /** Waits for an element, and gives its path. */
  async find(selector) {
    const found = await this.#ask("POST", "/element", { using: "css selector", value: selector });
    return `/element/${Object.values(found)[0]}`;
  }

  async click(selector) {
    const element = await this.find(selector);
    await this.#ask("POST", "/execute/sync", { script: `return (${shieldsDown})();`, args: [] });
    await this.#ask("POST", `${element}/click`, {});
  }

  async type(selector, text) {
    await this.#ask("POST", `${await this.find(selector)}/value`, { text });
  }

  async text(selector) {
    return this.#ask("GET", `${await this.find(selector)}/text`);
  }

  async screenshot(file) {
    fs.writeFileSync(file, await this.#ask("GET", "/screenshot"), "base64");
  }

  async stop() {
    if (this.#url.includes("/session/")) await this.#ask("DELETE", "");
    for (const program of this.#programs.reverse()) await program.stop("SIGTERM");
  }
}
