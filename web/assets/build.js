// The files of this build that load later, and the move to another build once the relay has one.

const RETRY_AFTER_MS = 2000;
/** Nothing reloads under a player who has done something this recently. */
const CALM_AFTER_MS = 1500;
/** Keeping files for offline play waits this long, so as not to slow the first things that a player does. */
const IDLE_AFTER_MS = 3000;

const FOLDER = new URL("..", import.meta.url);
const PAGE = new URL(".", location.href);
/** Trunk's build has no folder of its own. It must never be cached, and reloads by itself. */
const IS_VERSIONED = FOLDER.href !== PAGE.href;

/** @param {string} file its path in the build */
export const address = (file) => new URL(file, FOLDER).href;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Build {
  constructor() {
    /** How many files are being tried again. */
    this.missing = 0;
    this.isChecking = false;
    this.touchedAt = -Infinity;
    for (const kind of ["pointerdown", "keydown"])
      addEventListener(kind, () => (this.touchedAt = performance.now()), true);
    addEventListener("error", ({ target }) => this.retryElement(target), true);
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    // Back shows a cached page without asking whether it is current.
    if (performance.getEntriesByType("navigation")[0]?.toJSON().type === "back_forward")
      this.check();
  }

  /**
   * Loads something, however many attempts that takes, and says so on the page meanwhile.
   * @template T
   * @param {(attempt: number) => Promise<T>} load
   * @returns {Promise<T>}
   */
  async insist(load) {
    for (let attempt = 0; ; attempt++) {
      try {
        const loaded = await load(attempt);
        if (attempt > 0) this.countMissing(-1);
        return loaded;
      } catch {
        if (attempt === 0) this.countMissing(1);
        this.check();
        await pause(RETRY_AFTER_MS);
      }
    }
  }

  /** @param {number} change */
  countMissing(change) {
    this.missing += change;
    document.getElementById("missing")?.toggleAttribute("hidden", this.missing === 0);
  }

  /** @param {EventTarget | null} node a picture or a stylesheet that has failed to load, or anything else */
  retryElement(node) {
    if (
      !(node instanceof HTMLElement) ||
      !node.matches("img, link[rel=stylesheet]") ||
      node.onerror
    )
      return;
    const attribute = node.matches("img") ? "src" : "href";
    const url = node.getAttribute(attribute);
    this.insist(
      (attempt) =>
        new Promise((onload, onerror) => {
          Object.assign(node, { onload, onerror }).setAttribute(
            attribute,
            `${url}?attempt=${attempt}`,
          );
        }),
    );
  }

  /** Asks whether the relay has another build now. If so, reloads once the model says that it may. */
  async check() {
    if (!IS_VERSIONED || this.isChecking) return;
    this.isChecking = true;
    if (!(await hasOtherBuild().catch(() => false))) {
      this.isChecking = false;
      return;
    }
    const isSafe = () =>
      "mayReload" in document.body.dataset && performance.now() > this.touchedAt + CALM_AFTER_MS;
    while (!isSafe()) await pause(CALM_AFTER_MS / 3);
    location.reload();
  }

  /** Installs the service worker. It keeps the page's language at once, and every file once the page is idle. */
  async keepForOfflinePlay() {
    const workers = navigator.serviceWorker;
    if (!IS_VERSIONED || !workers) return;
    // Not `workers.ready`, which never comes to a page that was opened without its final slash.
    const registration = await workers.register("sw.js");
    /** @param {string[]} files */
    const keep = (files) =>
      (registration.installing ?? registration.waiting ?? registration.active)?.postMessage(files);
    const keepEverything = () =>
      fetch(address("files.json"))
        .then((list) => list.json())
        .then(keep)
        .catch(() => {});
    keep([`lang/${document.documentElement.lang}.json`]);
    await pause(IDLE_AFTER_MS);
    // After an upgrade, the worker that is there now may be about to be replaced.
    workers.addEventListener("controllerchange", keepEverything);
    addEventListener("online", keepEverything);
    await keepEverything();
  }
}

async function hasOtherBuild() {
  const page = await fetch(location.pathname, { cache: "no-cache" });
  const folder = FOLDER.href.slice(PAGE.href.length);
  const text = await page.text();
  return (
    page.ok &&
    (page.headers.has("tictactoe-relay") || text.includes("data-no-relay")) &&
    !text.includes(folder)
  );
}
