import js from "@eslint/js";
import globals from "globals";

/** Users' text stays text as long as nothing is ever parsed as markup. */
const parsersOfMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "write"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["page/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": ["error", ...parsersOfMarkup.map((property) => ({ property }))],
    },
  },
  { files: ["e2e/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
