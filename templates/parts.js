// The report's data, and small parts of the page. Text only ever enters the page as text nodes.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const readJson = (id) => JSON.parse(byId(id).textContent ?? "");
/** @type {Overview} */
const overview = readJson("overview");
const { words } = overview;

/** @type {Member[]} */
const members = overview.members.map((it, index) => ({ ...it, kind: "member", index, title: "", results: [], solved: 0, cells: new Map() }));
/** @type {Problem[]} */
const problems = overview.problems.map((it, index) => ({ ...it, kind: "problem", index, results: [], solved: 0 }));
/** @type {Result[]} */
const results = overview.results.map((it) => ({ ...it, member: members[it.member], problem: problems[it.problem] }));
for (const result of results) {
  const attempts = result.member.cells.get(result.problem) ?? [];
  attempts[result.best ? "unshift" : "push"](result);
  result.member.cells.set(result.problem, attempts);
  for (const owner of [result.member, result.problem]) {
    owner.results.push(result);
    if (result.best && result.verdict === "AC") owner.solved += 1;
  }
}

/** @type {(result: Result) => Detail} */
function detailsOf(result) {
  /** @type {Details} */
  const { tests, inputs, results } = (result.problem.details ??= readJson(`details-${result.problem.index}`));
  const detail = results[result.detail];
  return {
    ...detail,
    tests: detail.tests.map(([test, verdict, cpu, memory]) => ({ ...tests[test], verdict, cpu, memory })),
    exactInput: detail.failure && Object.hasOwn(inputs, detail.failure.key) ? inputs[detail.failure.key] : null,
  };
}

/**
 * Returns an element from "tag.class.class", its attributes or handlers if any, and its children.
 * @type {(name: string, ...children: Child[]) => HTMLElement}
 */
function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  /** @param {Child} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (typeof child === "string" || child instanceof Node) element.append(child);
    else if (child) {
      for (const [key, value] of Object.entries(child)) {
        if (typeof value === "function") element.addEventListener(key.slice(2), value);
        else element.setAttribute(key, `${value}`);
      }
    }
  };
  add(children);
  return element;
}

/**
 * Returns a sentence with what stands between backticks as code.
 * @type {(text: string) => Child}
 */
const withCode = (text) => text.split(/`([^`\n]*)`/).map((piece, at) => (at % 2 ? make("code", piece) : piece));

/**
 * Returns a drawing in which each Hangul or Chinese letter is two columns wide, as in a terminal.
 * @type {(text: string) => Child}
 */
const inColumns = (text) => text.split(/([\p{Script=Hangul}\p{Script=Han}])/u).map((piece, at) => (at % 2 ? make("span.double", piece) : piece));

/** @type {(share: number, tone: string) => HTMLElement} */
function bar(share, tone) {
  const fill = make("i");
  fill.style.width = `${Math.min(share || 0, 1) * 100}%`;
  return make(`span.bar.${tone}`, fill);
}

/** @type {(verdict: string, text?: string) => HTMLElement} */
const badge = (verdict, text = verdict) => make(`span.badge.${verdict}`, { title: words[verdict] }, text);
/** @param {number} ms */
const showTime = (ms) => (ms < 1000 ? `${ms} ms` : `${+(ms / 1000).toFixed(2)} s`);
/** @param {number} kib */
const showSize = (kib) => (kib < 1024 ? `${kib} KiB` : `${+(kib / 1024).toFixed(1)} MiB`);
/** @param {Owner} owner */
const fullName = (owner) => `${owner.name} ${owner.title}`.trim();
/** @param {string} path */
const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);
/** @type {(member: Member, problem: Problem) => Grade["parts"][0] | undefined} */
const partOf = (member, problem) => member.grade?.parts[problem.index];

/** @type {(titles: Child[], rows: Child[][]) => HTMLElement} */
function listing(titles, rows) {
  const head = make("thead", make("tr", titles.map((title) => make("th", { scope: "col" }, title))));
  return make("table.listing", head, make("tbody", rows.map((row) => make("tr", row.map((cell) => make("td", cell))))));
}

/**
 * Returns tabs, of which each is built when it is chosen.
 * @type {(pages: Pages, first?: string, onChoice?: (name: string) => void) => Child}
 */
function tabs(pages, first = "", onChoice = () => {}) {
  const names = Object.keys(pages).filter((name) => pages[name]);
  if (!names.length) return [];
  const panel = make("div", { role: "tabpanel", tabindex: 0 });
  /** @param {number} chosen */
  const show = (chosen) => {
    buttons.forEach((button, at) => {
      button.setAttribute("aria-selected", `${at === chosen}`);
      button.tabIndex = at === chosen ? 0 : -1;
    });
    const build = pages[names[chosen]];
    panel.setAttribute("aria-label", words[names[chosen]]);
    panel.replaceChildren(make("div", build && build()));
  };
  /** @param {number} chosen */
  const choose = (chosen) => {
    show(chosen);
    buttons[chosen].focus();
    showMarkedLine(panel);
    onChoice(names[chosen]);
  };
  const buttons = names.map((name, at) => {
    const button = make("button", { role: "tab", "data-tab": name, onclick: () => choose(at) }, words[name]);
    button.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
      if (step && !event.altKey) choose((at + step) % names.length);
    });
    return button;
  });
  show(Math.max(names.indexOf(first), 0));
  return [make("div", { role: "tablist" }, buttons), panel];
}

/** @param {HTMLElement} place */
function showMarkedLine(place) {
  const line = place.querySelector(".source > .WA");
  if (!(line instanceof HTMLElement) || !line.parentElement) return;
  line.parentElement.scrollTop = line.offsetTop - line.parentElement.clientHeight / 2;
  line.parentElement.scrollIntoView({ block: "nearest" });
}

/** Returns the theme that is not in use. */
function otherTheme() {
  const { theme } = document.documentElement.dataset;
  return (theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches) ? "light" : "dark";
}

