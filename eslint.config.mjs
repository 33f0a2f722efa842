import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "fuzz/target", ".venv"] },
  js.configs.recommended,
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  // These hand functions to the page.
  { files: ["tests/browser/**"], languageOptions: { globals: globals.browser } },
];
