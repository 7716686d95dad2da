import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["frontend/**", "tests/**", "bench/**"], languageOptions: { globals: globals.browser } },
  { files: ["bench/peers/**", "tests/js/**"], languageOptions: { globals: globals.node } },
];
