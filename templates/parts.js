// The report's data, and small parts of the page. Text only ever enters the page as text nodes.

const byId = (id) => document.getElementById(id);
const readJson = (id) => JSON.parse(byId(id).textContent);
const { words, members, problems, results, wide } = readJson("overview");

for (const list of [members, problems]) {
  list.forEach((item, index) => Object.assign(item, { index, results: [], solved: 0 }));
}
// Each member's attempts, by problem, with the best one first.
for (const member of members) member.cells = new Map();
for (const result of results) {
  const member = (result.member = members[result.member]);
  const problem = (result.problem = problems[result.problem]);
  if (!member.cells.has(problem)) member.cells.set(problem, []);
  member.cells.get(problem)[result.best ? "unshift" : "push"](result);
  for (const owner of [member, problem]) {
    owner.results.push(result);
    if (result.best && result.verdict === "AC") owner.solved += 1;
  }
}

function detailsOf(result) {
  const { tests, results } = (result.problem.details ??= readJson(`details-${result.problem.index}`));
  const detail = results[result.detail];
  return { ...detail, tests: detail.tests.map(([test, verdict, cpu, memory]) => ({ ...tests[test], verdict, cpu, memory })) };
}

// An element from "tag.class.class", its attributes or handlers if any, and its children.
function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const child of children.flat(4)) {
    if (typeof child === "string" || child instanceof Node) element.append(child);
    else if (child) {
      for (const [key, value] of Object.entries(child)) {
        if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
        else element.setAttribute(key, value);
      }
    }
  }
  return element;
}

function bar(share, tone) {
  const fill = make("i");
  fill.style.width = `${Math.min(share || 0, 1) * 100}%`;
  return make(`span.bar.${tone}`, fill);
}

const badge = (verdict, text = verdict) => make(`span.badge.${verdict}`, { title: words[verdict] }, text);
const showTime = (ms) => (ms < 1000 ? `${ms} ms` : `${+(ms / 1000).toFixed(2)} s`);
const showSize = (kib) => (kib < 1024 ? `${kib} KiB` : `${+(kib / 1024).toFixed(1)} MiB`);
const fullName = (item) => `${item.name} ${item.title ?? ""}`.trim();

function listing(titles, rows) {
  const head = make("thead", make("tr", titles.map((title) => make("th", { scope: "col" }, title))));
  return make("table.listing", head, make("tbody", rows.map((row) => make("tr", row.map((cell) => make("td", cell))))));
}

// Rough colours that suit most languages; a wrong guess changes only a colour.
const KEYWORDS =
  "as break case class const continue def do done elif else enum false False fi fn for from fun func function if impl " +
  "import in int let long loop match mut new None null package pub public return static struct then true True use using " +
  "val var void while";

function sourceView(source, failedLine) {
  const comment = String.raw`(?<![^\s;])(?:\/\/ .*|#[ !].*)`;
  const string = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
  const tokens = new RegExp(String.raw`(${comment})|(${string})|\b(${KEYWORDS.replaceAll(" ", "|")})\b|\b(\d+)\b`);
  const kinds = [null, "comment", "string", "keyword", "digits"];
  const coloured = (line) =>
    line.split(tokens).map((text, at) => (text && kinds[at % 5] ? make(`span.${kinds[at % 5]}`, text) : text));
  const lines = source.replace(/\n$/, "").split("\n");
  const row = (line, at) => make(at + 1 === failedLine ? "span.WA" : "span", line.length > 400 ? line : coloured(line), "\n");
  return make("pre.source", lines.map(row));
}

