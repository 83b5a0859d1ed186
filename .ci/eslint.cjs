const { recommended } = require("@eslint/js").configs;

// The report's scripts are joined into one, so each uses names that another defines. `tsc` checks those names.
module.exports = [{ rules: { ...recommended.rules, "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] }, languageOptions: { sourceType: "script" } }];
