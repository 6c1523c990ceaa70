// Puts the page in the player's language, paints Home and starts the wasm, or says why it cannot.
import { Host, chooseLanguage, keepHeight } from "./host.js";

/** Safari before 16.4 compiles the wasm, and is reported to fail as that runs. It also lacks lookbehind. */
function isTooOld() {
  try {
    return !new RegExp("(?<=a)b").test("ab") || typeof HTMLDialogElement !== "function";
  } catch {
    return true;
  }
}

/**
 * Puts two sentences in the status, by their keys.
 * @param {Host} host
 * @param {string} headline
 * @param {string} news
 */
function say(host, headline, news) {
  document.getElementById("headline")?.replaceChildren(host.sentence(headline) ?? "");
  document.getElementById("news")?.replaceChildren(host.sentence(news) ?? "");
}

/**
 * Shows Home with its controls disabled while the wasm is on its way, or takes it away again.
 * @param {boolean} isShown
 */
function previewHome(isShown) {
  document.body.classList.toggle("at-home", isShown);
  for (const block of document.querySelectorAll("[data-on]"))
    block.toggleAttribute("hidden", !(isShown && block.matches("[data-on~=home]")));
  for (const control of document.querySelectorAll("button, input, select:not(#language)"))
    control.toggleAttribute("disabled", isShown);
}

/**
 * Puts the page in the player's language, now and whenever they pick another.
 * @param {Host} host
 */
async function followLanguage(host) {
  const picker = /** @type {HTMLSelectElement} */ (document.getElementById("language"));
  const speak = () => host.speak(picker.value);
  picker.value = chooseLanguage(
    [...picker.options].map((option) => option.value),
    host,
  );
  picker.addEventListener("change", () => {
    host.rememberLanguage(picker.value);
    host.build.insist(speak);
  });
  try {
    await speak();
  } catch {
    // English will do until the player's own language comes.
    await host.build.insist(() => host.speak("en"));
    host.build.insist(speak);
  }
}

/** Home is painted without the board's stylesheet, so that is fetched beside the wasm. */
function loadBoardStyle() {
  const link = /** @type {HTMLLinkElement} */ (document.getElementById("board-style"));
  link.href = link.dataset.href ?? "";
  return new Promise((resolve) => link.addEventListener("load", resolve));
}

/** Compiles the wasm as it arrives, and returns its bindings. */
async function loadWasm() {
  const styled = loadBoardStyle();
  const bindings = await import(new URL("../web.js", import.meta.url).href);
  await Promise.all([bindings.default(), styled]);
  return bindings;
}

/** @param {Host} host */
async function start(host) {
  // Any other screen depends on what the address leads to, which only the wasm knows.
  if (!location.hash) {
    previewHome(true);
    if (host.hasRelay()) say(host, "home_headline", "home_tagline");
    else say(host, "home_headline", "home_tagline_here");
    document.getElementById("game-line")?.replaceChildren(host.sentence("classic_line") ?? "");
  }
  try {
    const bindings = await loadWasm().finally(() => previewHome(false));
    bindings.start(host);
    host.build.keepForOfflinePlay().catch((error) => console.info("No offline play:", error));
  } catch (error) {
    console.error(error);
    // A browser that has the file and cannot compile it lacks something that the file needs.
    const isOld =
      error instanceof WebAssembly.CompileError ||
      error instanceof EvalError ||
      error instanceof SyntaxError;
    if (isOld) say(host, "too_old", "too_old_advice");
    else say(host, "did_not_load", "did_not_load_advice");
  }
}

async function load() {
  const host = new Host();
  keepHeight();
  // Each screen starts at its top, even one that Back leads to.
  history.scrollRestoration = "manual";
  await followLanguage(host);
  if (typeof WebAssembly !== "object") say(host, "needs_wasm", "needs_wasm_advice");
  else if (isTooOld()) say(host, "too_old", "too_old_advice");
  else await start(host);
  document.getElementById("loading")?.remove();
}

load().catch(console.error);
