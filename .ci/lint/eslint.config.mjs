import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["**/*.js", "**/*.cjs"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["crates/gui/web/**"], languageOptions: { sourceType: "module", globals: globals.browser } },
  // A starter file leaves its parameters for the student to use.
  { files: ["**/attachments/*.js"], rules: { "no-unused-vars": ["error", { args: "none" }] } },
];
