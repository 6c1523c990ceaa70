// The browser APIs that the wasm reaches through JavaScript. src/browser/host.rs describes each.
import { Build, address } from "./build.js";

const VOLUME = 0.07;
const NOTE_SECONDS = 0.11;
/** A tunnel that is down answers 404, and so does a proxy that passes on nothing but the socket. */
const DOUBTFUL_DIAL_EVERY_MS = 30_000;
/** Twice what a browser's storage holds. */
const LARGEST_FILE_BYTES = 10_000_000;

/**
 * @param {string} name
 * @param {Blob} contents
 */
function save(name, contents) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** Tells the stylesheet the height that the browser's bars leave, which `svh` is too new for. */
export function keepHeight() {
  const root = document.documentElement;
  const measure = () =>
    root.style.setProperty(
      "--height",
      `${Math.min(root.clientHeight, innerHeight * (visualViewport?.scale ?? 1))}px`,
    );
  addEventListener("resize", measure);
  measure();
}

/** Says so and offers a reload if the wasm ever stops, as it does at a panic. */
function watchForCrashes() {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("crash"));
  addEventListener("error", ({ error }) => {
    if (error?.name === "RuntimeError" && !dialog.open) dialog.showModal();
  });
  dialog.addEventListener("close", () => location.reload());
  document.getElementById("reload")?.addEventListener("click", () => location.reload());
}

/**
 * The language that was picked, or else the first of the browser's that there is.
 * @param {string[]} known
 * @param {Host} host
 */
export function chooseLanguage(known, host) {
  const wanted = [host.pickedLanguage(), ...navigator.languages].flatMap((tag) => [
    tag,
    tag.split("-")[0],
  ]);
  return wanted.find((tag) => known.includes(tag)) ?? "en";
}

export class Host {
  constructor() {
    this.build = new Build();
    this.hasConnected = false;
    /** @type {Record<string, string | Record<string, string>>} */
    this.sentences = {};
    /** The language that was asked for last. */
    this.wanted = "";
    this.plurals = new Intl.PluralRules("en");
    this.dates = new Intl.DateTimeFormat("en");
    /** @type {AudioContext | undefined} */
    this.audio = undefined;
    /** @type {Worker | undefined} */
    this.engine = undefined;
    this.isThinking = false;
    /** @type {Promise<{ draw: (link: string) => string[] }> | undefined} */
    this.qr = undefined;
    /** @type {Promise<string> | undefined} */
    this.puzzles = undefined;
    /** The link that each QR code should show. */
    this.qrLinks = new WeakMap();
    this.doubtfulDialAt = -Infinity;
    // Browsers start sound only during a click or a key press, and Safari stops it for a phone call.
    for (const kind of ["click", "keydown"]) addEventListener(kind, () => this.wakeAudio(), true);
    this.staysAwake = false;
    /** @type {Promise<WakeLockSentinel | void> | undefined} */
    this.wakeLock = undefined;
    // The browser drops the lock whenever the page is hidden.
    addEventListener("visibilitychange", () => this.keepAwake(this.staysAwake));
    watchForCrashes();
    document.documentElement.classList.toggle("shares", "share" in navigator);
  }

  hasRelay() {
    return !("noRelay" in document.documentElement.dataset);
  }

  hostedGame() {
    return document.documentElement.dataset.hosted ?? "";
  }

  /** Relays under one host share their storage, so it has the page's path. */
  storagePrefix() {
    return `tictactoe.v1:${location.pathname.replace(/[^/]*$/, "")}:`;
  }

  pickedLanguage() {
    try {
      return localStorage.getItem(`${this.storagePrefix()}language`) ?? "";
    } catch {
      return "";
    }
  }

  /** @param {string} language */
  rememberLanguage(language) {
    try {
      localStorage.setItem(`${this.storagePrefix()}language`, language);
    } catch {
      // With storage blocked, it lasts until the page is closed.
    }
  }

  /** @param {string} language */
  async speak(language) {
    this.wanted = language;
    const sentences = await (await fetch(address(`lang/${language}.json`))).json();
    if (language !== this.wanted) return;
    this.sentences = sentences;
    // The whole tag, since Portugal and Brazil differ over zero.
    const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
    this.plurals = new Intl.PluralRules(locale);
    this.dates = new Intl.DateTimeFormat(locale, {
      day: "numeric",
      month: "short",
      hour: "numeric",
      minute: "2-digit",
    });
    Object.assign(document.documentElement, { lang: language, dir: this.sentence("direction") });
    document.title = this.sentence("title") ?? "";
    for (const node of document.querySelectorAll("[data-text]")) {
      const count = parseInt(node.getAttribute("value") ?? "");
      node.textContent =
        this.sentence(node.getAttribute("data-text") ?? "", count)?.replace(
          "{count}",
          String(count),
        ) ?? "";
    }
    for (const node of document.querySelectorAll("[data-label]")) {
      node.setAttribute("aria-label", this.sentence(node.getAttribute("data-label") ?? "") ?? "");
    }
    dispatchEvent(new Event("reworded"));
  }

  /**
   * @param {string} key
   * @param {number} [count]
   */
  sentence(key, count) {
    const forms = this.sentences[key];
    return typeof forms === "object"
      ? (forms[this.plurals.select(count ?? 0)] ?? forms.other)
      : forms;
  }

  /** @param {number} seconds */
  date(seconds) {
    return this.dates.format(new Date(seconds * 1000));
  }

  /**
   * @param {boolean} mayAsk
   * @param {() => void} notKept
   */
  keepStorage(mayAsk, notKept) {
    const isKept = navigator.storage?.[mayAsk ? "persist" : "persisted"]?.();
    Promise.resolve(isKept).then((kept) => kept || notKept(), notKept);
  }

  /** @param {number} count */
  badge(count) {
    navigator.setAppBadge?.(count).catch(() => {});
  }

  /**
   * Plain http away from localhost has no wake lock.
   * @param {boolean} isWanted
   */
  keepAwake(isWanted) {
    this.staysAwake = isWanted;
    this.wakeLock?.then((lock) => lock?.release());
    this.wakeLock =
      isWanted && !document.hidden
        ? navigator.wakeLock?.request("screen").catch(() => {})
        : undefined;
  }

  /** @param {(found: string) => void} report */
  probe(report) {
    const stop = new AbortController();
    fetch("healthz", { cache: "no-store", signal: stop.signal })
      .then(
        (response) => this.judge(response),
        () => "nothing",
      )
      .then((found) => stop.signal.aborted || report(found));
    return () => stop.abort();
  }

  /** @param {Response} response */
  judge(response) {
    if (response.headers.has("tictactoe-relay")) return response.ok ? "relay" : "busy";
    if (response.ok) return "other";
    if (response.status >= 500 || performance.now() < this.doubtfulDialAt + DOUBTFUL_DIAL_EVERY_MS)
      return "nothing";
    this.doubtfulDialAt = performance.now();
    return "other";
  }

  connected() {
    if (this.hasConnected) this.build.check();
    this.hasConnected = true;
  }

  /** @param {(page: string | null) => void} report */
  findPublicPage(report) {
    fetch("healthz").then(
      (response) => report(response.headers.get("tictactoe-page")),
      () => {},
    );
  }

  wakeAudio() {
    if (this.audio && this.audio.state !== "running") this.audio.resume().catch(() => {});
    else if (!this.audio && typeof AudioContext === "function") this.audio = new AudioContext();
  }

  /** @param {Uint16Array} pitches */
  play(pitches) {
    const { audio } = this;
    if (!audio) return;
    this.wakeAudio();
    pitches.forEach((pitch, index) => {
      const tone = audio.createOscillator();
      const volume = audio.createGain();
      const at = audio.currentTime + index * NOTE_SECONDS;
      const end = at + 2.5 * NOTE_SECONDS;
      tone.frequency.value = pitch;
      volume.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(1e-4, end);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(end);
    });
  }

  /**
   * Plain http away from localhost has no clipboard API. If selecting fails too, the link is at
   * least left selected.
   * @param {string} text
   * @param {(copied: boolean) => void} report
   */
  copy(text, report) {
    const bySelecting = () => {
      const field = [...document.querySelectorAll(".link")]
        .filter((link) => link.clientWidth)
        .pop();
      if (field instanceof HTMLInputElement) {
        field.focus();
        field.select();
      }
      report(document.execCommand("copy"));
    };
    if (navigator.clipboard)
      navigator.clipboard.writeText(text).then(() => report(true), bySelecting);
    else bySelecting();
  }

  /**
   * @param {string} text
   * @param {string} url
   * @param {() => void} failed
   */
  share(text, url, failed) {
    navigator.share({ text, url }).catch((error) => error.name === "AbortError" || failed());
  }

  /**
   * @param {Element} picture
   * @param {string} link
   */
  drawQr(picture, link) {
    /** @param {string[]} drawing */
    const show = ([viewBox = "0 0 1 1", path = ""]) => {
      picture.setAttribute("viewBox", viewBox);
      picture.firstElementChild?.setAttribute("d", path);
    };
    show([]);
    this.qrLinks.set(picture, link);
    if (!link) return;
    // A browser remembers that an import has failed, so each attempt has an address of its own.
    this.qr ??= this.build.insist((attempt) =>
      import(address(attempt ? `qr.js?attempt=${attempt}` : "qr.js")).then((qr) =>
        qr.default().then(() => qr),
      ),
    );
    this.qr.then((qr) => this.qrLinks.get(picture) === link && show(qr.draw(link)));
  }

  /** @param {(collection: string) => void} report */
  loadPuzzles(report) {
    const load = () =>
      fetch(address("assets/puzzles.txt")).then((file) =>
        file.ok ? file.text() : Promise.reject(),
      );
    (this.puzzles ??= this.build.insist(load)).then(report);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  download(name, text) {
    // UTF-16 with tabs is the one form that Excel splits into columns in every region.
    const units = Uint16Array.from(`\uFEFF${text}`.split(""), (unit) => unit.charCodeAt(0));
    save(name, new Blob([units], { type: "text/csv" }));
  }

  /**
   * @param {string} name
   * @param {string} json
   */
  saveJson(name, json) {
    save(name, new Blob([json], { type: "application/json" }));
  }

  /** @param {(text: string) => void} report */
  readFile(report) {
    const field = /** @type {HTMLInputElement} */ (document.getElementById("load-history"));
    const file = field.files?.[0];
    file
      ?.slice(0, LARGEST_FILE_BYTES)
      .text()
      .then(report, () => report(""));
    // Or choosing the same file again would be no change.
    field.value = "";
  }

  /**
   * @param {string | undefined} question
   * @param {(answer?: string) => void} report
   */
  think(question, report) {
    if (this.isThinking || !question) this.stopEngine();
    if (!question) return;
    const engine = (this.engine ??= new Worker(address("assets/engine.js")));
    /** @param {string} [answer] */
    const finish = (answer) => {
      if (engine !== this.engine) return;
      this.isThinking = false;
      if (!answer) {
        this.stopEngine();
        this.build.check();
      }
      report(answer);
    };
    engine.onmessage = (event) => finish(event.data);
    engine.onerror = (event) => finish(void event.preventDefault());
    engine.postMessage(question);
    this.isThinking = true;
  }

  stopEngine() {
    this.engine?.terminate();
    Object.assign(this, { engine: undefined, isThinking: false });
  }
}
