import js from "@eslint/js";

export default [
  js.configs.recommended,
  // tsc checks the globals, and knows those of each host.
  { files: ["worker.js"], languageOptions: { sourceType: "script" }, rules: { "no-undef": "off", eqeqeq: "error" } },
];
