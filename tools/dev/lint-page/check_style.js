// Checks a style sheet's syntax, and that each of its properties exists and takes the value that it is given.
/* eslint-env node */
"use strict";

const css = require("css-tree");
const fs = require("fs");

const file = process.argv[2];

/**
 * @param {number} line
 * @param {string} message
 * @returns {void}
 */
function report(line, message) {
  console.error(`${file}:${line}: ${message}`);
  process.exitCode = 1;
}

const sheet = css.parse(fs.readFileSync(file, "utf8"), {
  positions: true,
  onParseError: (error) => report(error.line, error.message),
});

/** @type {import("css-tree").Declaration[]} */
const declarations = [];
css.walk(sheet, { visit: "Declaration", enter: (declaration) => void declarations.push(declaration) });

// The grammar cannot see through a variable, so each is replaced by its value. An unknown one stays, and is an error.
const variables = new Map(declarations
  .filter(({ property }) => property.startsWith("--"))
  .map(({ property, value }) => [`var(${property})`, css.generate(value)]));

for (const { property, value, loc } of declarations) {
  if (property.startsWith("--")) continue;
  const text = css.generate(value).replace(/var\(.*?\)/g, (variable) => ` ${variables.get(variable) || variable} `);
  if (css.lexer.matchProperty(property, text).error) report(loc.start.line, `not valid: ${property}: ${text}`);
}
