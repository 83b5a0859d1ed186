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

/** A longer list of nodes is taken to run in a circle. */
const MAX_NODES = 5_000_000;

class ListNode {
  /**
   * @param {unknown} val
   * @param {ListNode | null} next
   */
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

class TreeNode {
  /**
   * @param {unknown} val
   * @param {TreeNode | null} left
   * @param {TreeNode | null} right
   */
  constructor(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}

/**
 * Returns an argument as the `tree`, `list` or `lists` that its parameter is.
 * @param {string | undefined} structure
 * @param {unknown} value
 * @returns {unknown}
 */
function build(structure, value) {
  if (!Array.isArray(value)) return value;
  if (structure === "lists") return value.map((item) => build("list", item));
  if (structure === "list") return value.reduceRight((rest, item) => new ListNode(item, rest), null);
  if (structure !== "tree") return value;

  const nodes = value.map((item) => (item === null ? null : new TreeNode(item)));
  let nextChild = 1;
  for (const node of nodes) {
    if (!node) continue;
    node.left = nodes[nextChild++] ?? null;
    node.right = nodes[nextChild++] ?? null;
  }
  return nodes[0] ?? null;
}

/**
 * Returns the values of a linked list, or those of a tree level by level.
 * @param {object} first
 * @returns {unknown[]}
 */
function flatten(first) {
  const links = "left" in first ? ["left", "right"] : ["next"];
  const nodes = [first];
  for (const node of nodes) {
    if (node && nodes.length < MAX_NODES) nodes.push(...links.map((link) => Reflect.get(node, link)));
  }
  while (!nodes.at(-1)) nodes.pop();
  return nodes.map((node) => (node ? Reflect.get(node, "val") : null));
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
  if (/^(List|Tree)Node$/.test(value.constructor?.name)) return show(flatten(value));
  if (value.constructor !== Object) complain("value", value.constructor?.name ?? typeof value);
  return `{${Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${show(item)}`).join(", ")}}`;
}

/**
 * @param {string} file
 * @param {string} name
 * @returns {Promise<void>}
 */
async function call(file, name) {
  const words = (process.env.BANRYE_CALL ?? "").split(" ");
  const lines = fs.readFileSync(0, "utf8").split("\n").filter((line) => line.trim());
  const given = lines.map((line, position) => build(words[position], parse(line)));
  // LeetCode supplies these classes, and Programmers does not.
  if (name !== "solution") Object.assign(globalThis, { ListNode, TreeNode });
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
  if (value === undefined && words.includes("in_place")) value = given[0];
  // An empty list or tree has no node.
  if (value === null && words.some((word) => /^(tree|list)/.test(word))) value = [];
  if (lacksArguments && (value === undefined || Number.isNaN(value))) complain("count", callee.length);
  answer(show(value) + "\n");
}

module.exports = { call };
