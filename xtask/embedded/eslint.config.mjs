import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: ["src/**"], languageOptions: { globals: globals.node } },
  // A page's scripts are joined into one, and use each other's names. Only the
  // type checker sees them together, so it is left to find the undefined ones.
  {
    files: ["src/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off" },
  },
];
