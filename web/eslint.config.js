// Run from the top of the repository, where it covers every script.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "dist", ".tools", "**/node_modules", "**/test-results"] },
  js.configs.recommended,
  { files: ["web/assets/**", "web/e2e/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["web/from-disk.js", "web/final-slash.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  { files: ["web/assets/engine.js"], languageOptions: { globals: globals.worker } },
  { files: ["**/*.cjs"], languageOptions: { sourceType: "commonjs" } },
  { files: ["web/sw.js"], languageOptions: { globals: globals.serviceworker } },
  {
    files: ["web/e2e/**", "web/*.config.js", "bench/**", "examples/**", "cli/**"],
    languageOptions: { globals: globals.node },
  },
  // Playwright reads a fixture's dependencies from its first parameter, even when there are none.
  { rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] } },
];
