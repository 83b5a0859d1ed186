// How a submission and a grade are shown, in the report's sheet and on a member's own page.

// These rough colours suit most languages, and a wrong guess changes only a colour.
const KEYWORDS =
  "as break case class const continue def do done elif else enum false False fi fn for from fun func function if impl " +
  "import in int let long loop match mut new None null package pub public return static struct then true True use using " +
  "val var void while";

/**
 * `toneOf` gives the class of each line that is to be marked, by its number.
 * @type {(source: string, toneOf?: (line: number) => string | boolean) => HTMLElement}
 */
function sourceView(source, toneOf = () => false) {
  const comment = String.raw`(?<![^\s;])(?:\/\/ .*|#[ !].*)`;
  const string = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
  const tokens = new RegExp(String.raw`(${comment})|(${string})|\b(${KEYWORDS.replaceAll(" ", "|")})\b|\b(\d+)\b`);
  const kinds = [null, "comment", "string", "keyword", "digits"];
  /** @param {string} line */
  const coloured = (line) => line.split(tokens).map((text, at) => (text && kinds[at % 5] ? make(`span.${kinds[at % 5]}`, text) : text));
  const lines = source.replace(/\n$/, "").split("\n");
  const rows = lines.map((line, at) => make(`span.${toneOf(at + 1) || "line"}`, line.length > 400 ? line : coloured(line), "\n"));
  return make("pre.source", rows);
}

/** @param {Problem} problem */
function statementPage(problem) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId(`statement-${problem.index}`));
  return content.hasChildNodes() && (() => make("div.statement", content.cloneNode(true)));
}

/** @type {(title: string, text: Child, extent?: string | null, tools?: Child) => Child} */
const quote = (title, text, extent, tools) => [make("h3", title, extent && make("small", extent), tools), text && make("pre", text)];

/** @type {(failure: Failure, exact: string | null) => Child} */
function inputView({ test, input, inputTitle, command, extents }, exact) {
  if (exact === null) {
    return [quote(inputTitle, input ?? "", extents[0]), command && make("p.note", words.printsInput, " ", make("code", command))];
  }
  const copy = make("button", { "data-action": "copy" }, words.copy);
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(exact);
      copy.textContent = words.copied;
    } catch {
      // A course site's frame may not use the clipboard.
      getSelection()?.selectAllChildren(copy.closest("h3")?.nextElementSibling ?? copy);
      copy.textContent = words.selected;
    }
  });
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(exact)}`;
  const download = make("a", { href, download: `${test.replaceAll("/", "-")}.in` }, words.download);
  const shown = exact.replace(/[^\P{C}\n\t]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
  return quote(inputTitle, shown, exact ? null : extents[0], exact && make("span.actions", copy, download));
}

/** @param {Failure} failure */
function diffView({ diff, extents }) {
  /** @type {(line: DiffLine | null, tone: string) => Child} */
  const side = (line, tone) => [
    make(`td.number${line ? tone : ""}`, line && `${line.number}`),
    make(`td${line ? tone : ""}`, line?.pieces.map(([text, differs]) => (differs ? make("mark", text) : text))),
  ];
  /** @type {(text: string, extent: string | null) => Child} */
  const title = (text, extent) => make("th", { colspan: 2 }, text, extent && make("small", extent));
  return diff && make(
    "table.diff",
    make("colgroup", make("col.number"), make("col"), make("col.number"), make("col")),
    make("thead", make("tr", title(words.expected, extents[1]), title(words.actual, extents[2]))),
    make("tbody", diff.map((row) => make("tr", side(row.expected, row.changed ? ".AC" : ""), side(row.actual, row.changed ? ".WA" : "")))),
  );
}

/** @param {Detail} detail */
function failurePage({ compiler, failure, exactInput }) {
  if (compiler) return () => quote(words.compiler, compiler);
  return failure && (() => [
    make("h3", words.smallest, make("small.path", failure.test), " ", badge(failure.verdict)),
    failure.input !== null && [failure.setup.map((part) => quote(...part)), inputView(failure, exactInput)],
    diffView(failure),
    failure.conversation && quote(words.conversation, failure.conversation),
    failure.stderr && quote(words.stderr, failure.stderr),
    failure.explanation && quote(words.why, inColumns(failure.explanation)),
  ]);
}

/** @param {number} share */
const limitTone = (share) => (share >= 0.8 ? "TLE" : "SKIP");
/** @type {(text: string, share: number) => Child} */
const cost = (text, share) => [text, Number.isFinite(share) && make("small", `${Math.round(share * 100)}%`), bar(share, limitTone(share))];

/** @param {Detail} detail */
function testsPage({ tests, groups, timeLimit, memoryLimit }) {
  // A student's page calls each secret test by its number.
  const numbers = new Map(tests.filter((test) => !test.sample).map((test, at) => [test, `#${at + 1}`]));
  const rows = () => tests.map((test) => [
    [test.name, numbers.get(test) !== test.name && make("small", numbers.get(test) ?? words.sample)],
    badge(test.verdict),
    test.verdict !== "SKIP" && cost(showTime(test.cpu), test.cpu / timeLimit),
    test.verdict !== "SKIP" && cost(showSize(test.memory), test.memory / memoryLimit),
  ]);
  return tests.length > 0 && (() => [
    groups.length > 0 && listing([words.group, words.verdict, words.points], groups.map((it) => [it.name, badge(it.verdict), it.points])),
    listing([words.tests, words.verdict, words.time, words.memory], rows()),
  ]);
}

/** @type {(result: Result, detail: Detail) => Child} */
function meters(result, detail) {
  /** @type {(title: string, value: string, limit: string, share: number, tone?: string) => Child} */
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

/** @type {(result: Result, about: Child) => Child} */
function resultHeading(result, about) {
  const detail = detailsOf(result);
  const facts = [result.path, ...detail.files.map(fileName), result.language, detail.cached && words.cached].filter(Boolean);
  return [
    make(`h2.${result.verdict}`, words[result.verdict], result.code === "AC*" && "*"),
    make("p", about),
    make("p", make("small.path", facts.join(" · "))),
  ];
}

/** @type {(result: Result, tab?: string, onTab?: (name: string) => void) => Child} */
function resultView(result, tab, onTab) {
  const detail = detailsOf(result);
  const { source, failure, message } = detail;
  const pages = {
    failure: failurePage(detail),
    tests: testsPage(detail),
    source: source !== null && (() => [
      sourceView(source, (line) => line === detail.line && "WA"),
      detail.otherSources.map((file) => [make("h3.path", file.name), sourceView(file.text)]),
    ]),
    statement: statementPage(result.problem),
  };
  return [
    detail.tests.length > 0 && [meters(result, detail), detail.allowance && make("p.allowance", make("small", detail.allowance))],
    make("div.strip", { "aria-hidden": true }, detail.tests.map((test) => make(`i.${test.verdict}`, { title: `${test.name}: ${test.verdict}` }))),
    message && make(`p.message.${failure?.verdict ?? result.verdict}`, withCode(message)),
    [result.code === "AC*" && byId("legend").textContent, ...detail.notes].map((note) => note && make("p.note", withCode(note))),
    tabs(pages, tab, onTab),
  ];
}

/**
 * Returns how a member's grade was reached. `link` makes a problem's name into whatever leads to their work on it.
 * @type {(member: Member, link: (problem: Problem) => Child) => Child}
 */
function gradeView(member, link) {
  const { grade } = member;
  const rows = problems.map((problem) => {
    const [part, reason] = [partOf(member, problem), member.ungraded[problem.index]];
    const counted = member.cells.get(problem)?.find((result) => result.best);
    const steps = part?.steps ?? (counted ? [] : [reason ? `${words.ungraded} (${reason})` : words.missing]);
    const verdict = counted ? badge(counted.verdict, counted.label) : reason ? badge("JE", "?") : "–";
    const score = part?.score ?? (counted && counted.verdict !== "JE" ? `${counted.score}` : "–");
    return [[link(problem), steps.map((step) => make("small.step", withCode(step)))], verdict, ...(part ? [part.weight] : []), make("b", score)];
  });
  if (grade) rows.push([make("b", words.grade), "", "", make("b", `${grade.score ?? "?"}`)]);
  const figures = grade?.figures.slice(0, -1).map((figure, at) => make("span", make("b", figure), ` ${overview.figureTitles[at]}`));
  return make(
    "div.grade",
    figures && make("p.figures", figures),
    grade?.overall && make("p.message.JE", grade.overall),
    listing([words.problem, words.verdict, ...(grade ? [words.weight] : []), words.score], rows),
    grade && problems.length > 1 && make("p", make("small", words.howGraded)),
  );
}

