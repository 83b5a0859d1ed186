// Calls a member's function with the arguments on standard input.
"use strict";

const fs = require("fs");
const path = require("path");
const url = require("url");

/** Marks a long integer while it is parsed as a string. No test has this character. */
const LONG = "\uffff";

/**
 * Parses one argument. An integer that a number cannot hold becomes a BigInt.
 * @param {string} line
 * @returns {unknown}
 */
function parse(line) {
  if (!/\d{16}/.test(line)) return JSON.parse(line);
  const isExact = (/** @type {string} */ token) => !/^-?\d{16,}$/.test(token) || BigInt(Number(token)) === BigInt(token);
  const marked = line.replace(/"(?:[^"\\]|\\.)*"|[-+.\deE]+/g, (token) => (isExact(token) ? token : `"${LONG}${token}"`));
  return JSON.parse(marked, (_, value) => (typeof value === "string" && value[0] === LONG ? BigInt(value.slice(1)) : value));
}

/**
 * @param {...(string | number)} words
 * @returns {never}
 */
function complain(...words) {
  process.stderr.write(["\nbanrye-call", ...words].join("\t") + "\n");
  process.exit(1);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function show(value) {
  if (typeof value === "bigint" || Number.isInteger(value)) return BigInt(/** @type {number} */ (value)).toString();
  if (typeof value === "number" || value === undefined || value === null) return String(value ?? null);
  if (typeof value === "string" || typeof value === "boolean") return JSON.stringify(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(/** @type {unknown[]} */ (value), show).join(", ")}]`;
  if (value.constructor !== Object) complain("value", value.constructor?.name ?? typeof value);
  return `{${Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${show(item)}`).join(", ")}}`;
}

/**
 * @param {string} file
 * @param {string} name
 * @returns {Promise<void>}
 */
async function call(file, name) {
  const given = fs.readFileSync(0, "utf8").split("\n").filter((line) => line.trim()).map(parse);
  const answer = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const loaded = await import(url.pathToFileURL(path.join(__dirname, file)).href);
  const exported = loaded.default?.[name] ?? loaded.default;
  const Owner = Reflect.get(globalThis, "banryeClass");
  const owner = Owner?.prototype?.[name] ? new Owner() : Owner;
  const callee = Reflect.get(globalThis, "banryeFunction") ?? owner?.[name]?.bind(owner) ?? loaded[name] ?? exported;
  if (typeof callee !== "function") complain("missing");
  // Parameters that get no argument may be the function's own, for its recursion, so they are only suspected.
  const lacksArguments = callee.length > given.length;
  let value;
  try {
    value = await callee(...given);
  } catch (error) {
    if (!lacksArguments) throw error;
    console.error(error);
  }
  if (lacksArguments && (value === undefined || Number.isNaN(value))) complain("count", callee.length);
  answer(show(value) + "\n");
}

module.exports = { call };
