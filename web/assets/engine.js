// The worker in which the computer thinks, so that the page never waits for it.
importScripts("../worker.js");

/* global wasm_bindgen */
// @ts-expect-error: worker.js, which is generated, declares it.
const bindings = wasm_bindgen;
const [seed] = crypto.getRandomValues(new Uint32Array(1));
const engine = bindings({ module_or_path: "../worker_bg.wasm" }).then(
  () => new bindings.Engine(seed),
);

/** An empty answer tells the page that the engine cannot be run. */
self.onmessage = async ({ data: question }) => {
  try {
    self.postMessage((await engine).answer(question));
  } catch (error) {
    console.error(error);
    self.postMessage("");
  }
};
