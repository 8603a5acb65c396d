import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

export default [
  { files: ["**/*.js"], ...js.configs.recommended },
  { files: ["browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    // These scripts share their top-level names, which the type checker follows from file to file.
    files: ["crates/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["**/*.css"], language: "css/css", ...css.configs.recommended },
];
