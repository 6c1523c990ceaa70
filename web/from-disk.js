// Part of an exported index.html. From disk, a browser loads neither modules nor wasm.
/* exported adviseIfOnDisk */

/** @param {Record<string, string>} advice by language */
function adviseIfOnDisk(advice) {
  if (location.protocol !== "file:") return;
  const lang =
    navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => tag in advice) ?? "en";
  const line = Object.assign(document.createElement("p"), {
    className: "card",
    dir: "auto",
    lang,
    textContent: advice[lang],
  });
  document.querySelector("main")?.replaceChildren(line);
}
