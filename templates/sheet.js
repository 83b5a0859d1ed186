// The sheet that shows one submission, problem or member. Each tab is built when it is chosen.

const sheet = byId("sheet");

function openSheet(heading, ...body) {
  const close = make("button.tool", { "aria-label": words.close, onclick: () => sheet.close() }, "✕");
  sheet.replaceChildren(make("div", make("header", make("div", heading), close), body));
  if (!sheet.open) sheet.showModal();
  (sheet.querySelector("[role=tab]") ?? close).focus({ preventScroll: true });
  sheet.scrollTop = 0;
}

sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
sheet.addEventListener("close", () => sheet.open || history.replaceState(null, "", "#"));

// `pages` maps a word's name to what builds its page, or to nothing where there is no such page.
function tabs(pages) {
  const names = Object.keys(pages).filter((name) => pages[name]);
  if (!names.length) return [];
  const panel = make("div", { role: "tabpanel", tabindex: 0 });
  const choose = (chosen) => {
    buttons.forEach((button, at) => {
      button.setAttribute("aria-selected", at === chosen);
      button.tabIndex = at === chosen ? 0 : -1;
    });
    panel.setAttribute("aria-label", words[names[chosen]]);
    panel.replaceChildren(make("div", pages[names[chosen]]()));
  };
  const buttons = names.map((name, at) => {
    const onkeydown = (event) => {
      const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
      if (!step) return;
      choose((at + step) % names.length);
      buttons[(at + step) % names.length].focus();
    };
    return make("button", { role: "tab", "data-tab": name, onclick: () => choose(at), onkeydown }, words[name]);
  });
  choose(0);
  return [make("div", { role: "tablist" }, buttons), panel];
}

function statementPage(problem) {
  const { content } = byId(`statement-${problem.index}`);
  return content.hasChildNodes() && (() => make("div.statement", content.cloneNode(true)));
}

const quote = (title, text, extent) => [make("h3", title, extent && make("small", extent)), text && make("pre", text)];

function diffView({ diff, extents }) {
  const side = (line, tone) => [
    make(`td.number${line ? tone : ""}`, line && `${line.number}`),
    make(`td${line ? tone : ""}`, line?.pieces.map(([text, differs]) => (differs ? make("mark", text) : text))),
  ];
  const row = ({ expected, actual, changed }) => make("tr", side(expected, changed ? ".AC" : ""), side(actual, changed ? ".WA" : ""));
  const title = (text, extent) => make("th", { colspan: 2 }, text, extent && make("small", extent));
  return make(
    "table.diff",
    make("colgroup", make("col.number"), make("col"), make("col.number"), make("col")),
    make("thead", make("tr", title(words.expected, extents[1]), title(words.actual, extents[2]))),
    make("tbody", diff.map(row)),
  );
}

function failurePage({ compiler, failure, message }) {
  if (compiler) return () => quote(words.compiler, compiler);
  return failure && (() => [
    make("h3", words.smallest, make("small.path", failure.test), " ", badge(failure.verdict)),
    !(message.endsWith(failure.message) && message.includes(`${failure.test}:`)) && make(`p.message.${failure.verdict}`, failure.message),
    failure.diff && [failure.setup.map((part) => quote(...part)), quote(failure.inputTitle, failure.input, failure.extents[0]), diffView(failure)],
    failure.stderr && quote(words.stderr, failure.stderr),
    failure.explanation && quote(words.why, failure.explanation),
  ]);
}

const limitTone = (share) => (share >= 0.8 ? "TLE" : "SKIP");

function testsPage({ tests, groups, timeLimit, memoryLimit }) {
  const cost = (test, text, share) => test.verdict !== "SKIP" && [text, bar(share, limitTone(share))];
  const row = (test) => [
    [test.name, test.sample && make("small", words.sample)],
    badge(test.verdict),
    cost(test, showTime(test.cpu), test.cpu / timeLimit),
    cost(test, showSize(test.memory), test.memory / memoryLimit),
  ];
  const groupRow = (group) => [group.name, badge(group.verdict), group.points];
  return tests.length && (() => [
    groups.length && listing([words.group, words.verdict, words.points], groups.map(groupRow)),
    listing([words.tests, words.verdict, words.time, words.memory], tests.map(row)),
  ]);
}

function meters(result, detail) {
  const meter = (title, value, limit, share, tone = limitTone(share)) =>
    make("div.meter", make("small", title), make("span", make("b", value), " ", limit && make("small", `/ ${limit}`)), bar(share, tone));
  return make(
    "div.meters",
    detail.points && meter(words.points, detail.points, "", result.score / 100, result.verdict),
    meter(words.passed, `${detail.passed}`, `${detail.total}`, detail.passed / detail.total, result.verdict),
    meter(words.time, showTime(result.cpu), showTime(detail.timeLimit), result.cpu / detail.timeLimit),
    meter(words.memory, showSize(result.memory), showSize(detail.memoryLimit), result.memory / detail.memoryLimit),
  );
}

function openResult(result) {
  const { member, problem, verdict } = result;
  const detail = detailsOf(result);
  const attempts = member.cells.get(problem);
  const attempt = (other) =>
    make("button", { "aria-current": other === result, title: other.path, onclick: () => openResult(other) },
      badge(other.verdict, other.code), " ", other.path.split("/").pop());
  const facts = [result.path, ...detail.files.map((path) => path.split("/").pop()), result.language, detail.cached && words.cached].filter(Boolean);
  history.replaceState(null, "", `#${encodeURIComponent(result.path)}`);
  openSheet(
    [
      make(`h2.${verdict}`, { id: "sheet-title" }, words[verdict], result.code === "AC*" && "*"),
      make("p", make("b", member.name), ` · ${fullName(problem)}`),
      make("p", make("small.path", facts.join(" · "))),
    ],
    attempts.length > 1 && make("div.attempts", attempts.map(attempt)),
    detail.tests.length && meters(result, detail),
    make("div.strip", { "aria-hidden": true }, detail.tests.map((test) => make(`i.${test.verdict}`, { title: `${test.name}: ${test.verdict}` }))),
    detail.message && make(`p.message.${verdict}`, detail.message),
    [result.code === "AC*" && byId("legend").textContent, ...detail.notes].map((note) => note && make("p.note", note)),
    tabs({
      failure: failurePage(detail),
      tests: testsPage(detail),
      source: detail.source && (() => sourceView(detail.source, detail.line)),
      statement: statementPage(problem),
    }),
  );
}

function openUngraded(member, problem, reason) {
  openSheet(
    [make("h2.plain", { id: "sheet-title" }, words.ungraded), make("p", make("b", member.name), ` · ${fullName(problem)}`)],
    make("p.message.JE", reason),
  );
}

// A problem's submissions come with the best and fastest first; a member's in the order of the problems.
function openOwner(owner) {
  const isProblem = !owner.cells;
  const order = isProblem ? (a, b) => b.score - a.score || a.cpu - b.cpu : (a, b) => a.problem.index - b.problem.index;
  const row = (result) => [
    make("button", { title: result.path, onclick: () => openResult(result) }, fullName(isProblem ? result.member : result.problem)),
    badge(result.verdict, result.label),
    result.language,
    result.memory > 0 && showTime(result.cpu),
    result.memory > 0 && showSize(result.memory),
  ];
  const titles = [isProblem ? words.member : words.problem, words.verdict, words.language, words.time, words.memory];
  openSheet(
    [
      make("h2.plain", { id: "sheet-title" }, fullName(owner)),
      make("p", make("small", `${owner.solved}/${(isProblem ? members : problems).length} ${words.solved}`)),
    ],
    tabs({
      submissions: owner.results.length && (() => listing(titles, [...owner.results].sort(order).map(row))),
      statement: isProblem && statementPage(owner),
    }),
  );
}

