// Puts the page in the player's language and starts the wasm, or says why it cannot.
import { Host, chooseLanguage, keep, keepHeight } from "./host.js";

/**
 * @param {Host} host
 * @param {string} headline the key of a sentence
 * @param {string} news the key of another
 */
function explain(host, headline, news) {
  document.getElementById("headline")?.append(host.sentence(headline) ?? "");
  document.getElementById("news")?.append(host.sentence(news) ?? "");
}

/**
 * Undoes relay/build/pack.rs, which describes the format.
 * @param {ArrayBuffer} packed
 */
function unpack(packed) {
  const [BEFORE, SIZES, INSTRUCTIONS, OPERANDS, AFTER] = [0, 1, 2, 3, 259];
  const lengths = new Uint32Array(packed, 0, AFTER + 1);
  const numbersAfter = new Uint8Array(packed, lengths.byteLength, 256);
  const runs = new Uint8Array(packed, lengths.byteLength + 256);
  let total = 0;
  const next = lengths.map((length) => (total += length) - length);
  const wasm = runs.slice();
  let at = lengths[BEFORE];
  const take = (/** @type {number} */ run) => (wasm[at++] = runs[next[run]++]);
  while (at < next[AFTER]) {
    let size = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) size |= ((byte = take(SIZES)) & 0x7f) << shift;
    for (let instruction = 0, numbersLeft = 0; size > 0; size--) {
      if (!numbersLeft) numbersLeft = numbersAfter[(instruction = take(INSTRUCTIONS))];
      else if (take(OPERANDS + instruction) < 0x80) numbersLeft--;
    }
  }
  return wasm;
}

/** Trunk's build is not packed. */
async function fetchWasm() {
  const response = await fetch(new URL("../web_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`The wasm's status is ${response.status}.`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const [packed] = WebAssembly.Module.customSections(module, "packed");
  return packed ? unpack(packed) : module;
}

/** @param {Host} host */
async function start(host) {
  const bindings = await import(new URL("../web.js", import.meta.url).href);
  await bindings.default({ module_or_path: fetchWasm() });
  bindings.start(host);
  // Only the relay's build has a folder of its own, and Trunk's must never be cached.
  if (new URL("..", import.meta.url).href !== new URL(".", location.href).href) {
    navigator.serviceWorker?.register("sw.js").catch((error) => console.info("No offline play:", error));
  }
}

async function load() {
  const host = new Host();
  keepHeight();
  // Or Back would undo a new screen's start at its top.
  history.scrollRestoration = "manual";
  const picker = /** @type {HTMLSelectElement} */ (document.getElementById("language"));
  const speak = async () => {
    await host.speak(picker.value).catch(() => host.speak((picker.value = document.documentElement.lang)));
    keep(`lang/${picker.value}.json`);
  };
  picker.value = chooseLanguage([...picker.options].map((option) => option.value), host);
  await speak();
  picker.addEventListener("change", () => speak().then(() => host.rememberLanguage(picker.value)));

  if (typeof WebAssembly !== "object") {
    explain(host, "needs_wasm", "needs_wasm_advice");
  } else if (typeof HTMLDialogElement !== "function") {
    explain(host, "too_old", "too_old_advice");
  } else {
    await start(host).catch((error) => {
      console.error(error);
      // A browser that has the file and cannot compile it lacks something that the file needs.
      const isOld = error instanceof WebAssembly.CompileError || error instanceof EvalError || error instanceof SyntaxError;
      if (isOld) explain(host, "too_old", "too_old_advice");
      else explain(host, "did_not_load", "did_not_load_advice");
    });
  }
  document.getElementById("loading")?.remove();
}

load().catch(console.error);
