// The sheet that shows one submission, problem or member, as the address says.

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

/** @typedef {{ heading: Child, body: Child, steps: (Partial<View> | undefined)[], back?: Partial<View>, cell?: string }} Contents */

/** @type {Pair[]} */
const pairs = overview.similar.map((pair) => ({ ...pair, results: pair.results.map((index) => results[index]) }));
/** @param {Pair} pair */
const pairName = ({ results, similarity }) =>
  `${results[0].problem.name}: ${results.map((result) => result.member.name).join(", ")} (${Math.round(similarity * 100)}%)`;
/** @type {(member: Member, problem: Problem) => string} */
const cellId = (member, problem) => `cell-${member.index}-${problem.index}`;

/** @type {<T>(list: T[], item: T, toView: (item: T) => Partial<View>) => Contents["steps"]} */
const neighbours = (list, item, toView) => [-1, 1].map((step) => list[list.indexOf(item) + step]).map((it) => it && toView(it));
/** @type {(member: Member, problem: Problem) => Result | undefined} */
const shownAttempt = (member, problem) => member.cells.get(problem)?.find((it) => shown.picked.has(it)) ?? member.cells.get(problem)?.[0];
/** @param {string} tab */
const keepTab = (tab) => record({ tab }, true);

/**
 * Returns the submissions by the column that was clicked. Otherwise a problem's have the best and
 * fastest first, and a member's are in the order of the problems.
 * @param {Owner} owner
 */
function listOf(owner) {
  const list = [...owner.results].sort((a, b) => (owner.kind === "problem" ? b.score - a.score || a.cpu - b.cpu : a.problem.index - b.problem.index));
  const column = view.by.replace("-", "");
  if (column !== "cpu" && column !== "memory") return list;
  // A program that never ran has nothing to compare, and comes last.
  const direction = view.by.startsWith("-") ? -1 : 1;
  return list.sort((a, b) => Number(!a.memory) - Number(!b.memory) || direction * (a[column] - b[column]));
}

/** @type {(title: string, column: string) => Child} */
function sorter(title, column) {
  const arrow = { [column]: " ↑", [`-${column}`]: " ↓" }[view.by] ?? "";
  const onclick = () => go({ by: view.by === column ? `-${column}` : column, tab: "submissions" }, true);
  return make("button", { "data-action": column, onclick }, title, arrow);
}

/**
 * Next and previous follow the list of the `owner` that it was opened from, or else the table's members.
 * @type {(result: Result, owner?: Owner) => Contents}
 */
function resultContents(result, owner) {
  const { member, problem } = result;
  const attempts = member.cells.get(problem) ?? [];
  const buttons = attempts.map((other) =>
    make("button", { "aria-current": other === result, title: other.path, onclick: () => go({ open: other.path }) },
      badge(other.verdict, other.code), " ", fileName(other.path)));
  const column = shown.members.flatMap((other) => (other === member ? result : (shownAttempt(other, problem) ?? [])));
  const steps = result.best && partOf(member, problem)?.steps;
  return {
    heading: resultHeading(result, [make("b", member.name), ` · ${fullName(problem)}`]),
    body: [attempts.length > 1 && make("div.attempts", buttons), steps && make("p.note", withCode(steps.join("; "))), resultView(result, view.tab, keepTab)],
    steps: neighbours(owner ? listOf(owner) : column, result, (other) => ({ open: other.path })),
    back: owner && { open: "", tab: "" },
    cell: cellId(member, problem),
  };
}

/** @type {(member: Member, problem: Problem) => Contents} */
function cellContents(member, problem) {
  const [reason, result] = [member.ungraded[problem.index], member.cells.get(problem)?.[0]];
  if (result && !reason) return resultContents(result);
  return {
    heading: [make("h2.plain", reason ? words.pending : words.absent), make("p", make("b", member.name), ` · ${fullName(problem)}`)],
    body: reason && make("p.message.JE", withCode(reason)),
    steps: [],
    cell: cellId(member, problem),
  };
}

/** @type {(pair: Pair) => Contents} */
function pairContents(pair) {
  const sides = pair.results.map((result, side) => {
    const { source, otherSources } = detailsOf(result);
    const text = [source, ...otherSources.map((file) => file.text)].join("\n");
    const names = [result.path, ...otherSources.map((file) => file.name)].join(" · ");
    /** @param {number} line */
    const toneOf = (line) => pair.lines[side].some(([first, last]) => first <= line && line <= last) && "shared";
    return make("div", make("h3", result.member.name, make("small.path", names)), sourceView(text, toneOf));
  });
  return {
    heading: [make("h2.plain", pairName(pair)), make("p", make("small", words.sharedLines, " ", words.aboutSimilar))],
    body: make("div.pair", sides),
    steps: neighbours(pairs, pair, (other) => ({ open: other.results[0].path, beside: other.results[1].path })),
  };
}

/** @type {(owner: Member | Problem) => Contents} */
function ownerContents(owner) {
  const isProblem = owner.kind === "problem";
  /** @type {(result: Result, text: string) => Child} */
  const opener = (result, text) => make("button", { title: result.path, onclick: () => go({ open: result.path, tab: "" }) }, text);
  const rows = () => listOf(owner).map((result) => [
    opener(result, fullName(isProblem ? result.member : result.problem)),
    badge(result.verdict, result.label),
    result.language,
    result.memory > 0 && cost(showTime(result.cpu), result.cpu / detailsOf(result).timeLimit),
    result.memory > 0 && cost(showSize(result.memory), result.memory / detailsOf(result).memoryLimit),
  ]);
  const titles = [isProblem ? words.member : words.problem, words.verdict, words.language, sorter(words.time, "cpu"), sorter(words.memory, "memory")];
  const pages = {
    grade: !isProblem && owner.grade && (() => gradeView(owner, (problem) => {
      const counted = owner.cells.get(problem)?.[0];
      return counted ? opener(counted, fullName(problem)) : fullName(problem);
    })),
    submissions: owner.results.length > 0 && (() => listing(titles, rows())),
    statement: isProblem && statementPage(owner),
  };
  return {
    heading: [make("h2.plain", fullName(owner)), make("p", make("small", standing(owner), !pages.grade && ` ${words.solved}`))],
    body: tabs(pages, view.tab, keepTab),
    steps: neighbours(/** @type {Owner[]} */ (isProblem ? shown.problems : shown.members), owner, (other) => ({ [owner.kind]: other.name })),
  };
}

/** Returns what the address names, or nothing if this report does not have it. */
function contentsOfView() {
  const [member, problem] = [members.find((it) => it.name === view.member), problems.find((it) => it.name === view.problem)];
  if ((view.member && !member) || (view.problem && !problem)) return undefined;
  if (view.beside) {
    const pair = pairs.find(({ results }) => results[0].path === view.open && results[1].path === view.beside);
    return pair && pairContents(pair);
  }
  const [result, owner] = [resultAt.get(view.open), member ?? problem];
  if (view.open) return result && resultContents(result, owner);
  return member && problem ? cellContents(member, problem) : owner && ownerContents(owner);
}

/** The id of the cell that the sheet showed last. */
let shownCell = "";

function drawSheet() {
  const isOpen = Boolean(view.member || view.problem || view.open);
  document.body.classList.toggle("beside-sheet", isOpen && !view.beside);
  document.querySelector(".cell[aria-current]")?.removeAttribute("aria-current");
  if (!isOpen) {
    sheet.close();
    document.getElementById(shownCell)?.focus();
    shownCell = "";
    return;
  }

  /** @type {Contents} */
  const contents = contentsOfView() ?? { heading: make("h2.plain", words.gone), body: make("p.message.JE", words.aboutGone), steps: [] };
  shownCell = contents.cell ?? "";
  document.getElementById(shownCell)?.setAttribute("aria-current", "true");
  sheet.classList.toggle("wide", Boolean(view.beside));
  /** @type {(name: string, sign: string, to?: Partial<View>) => Child} */
  const tool = (name, sign, to) =>
    make("button.tool", { "data-action": name, "aria-label": words[name], title: words[name] }, to && { onclick: () => go(to) }, !to && { disabled: true }, sign);
  const { heading, body, steps, back } = contents;
  const focused = document.activeElement?.getAttribute("data-action");
  const tools = [back && tool("back", "☰", back), steps.length > 0 && [tool("previous", "‹", steps[0]), tool("next", "›", steps[1])]];
  sheet.replaceChildren(make("div", make("header", make("div", heading), make("nav", tools, tool("close", "✕", CLOSED))), body));
  sheet.querySelector("h2")?.setAttribute("id", "sheet-title");
  if (!sheet.open) sheet.showModal();
  const choices = [`[data-action="${focused}"]:enabled`, "[aria-selected=true]", "[data-action=close]"];
  const first = choices.map((selector) => sheet.querySelector(selector)).find(Boolean);
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  sheet.scrollTop = 0;
  showMarkedLine(sheet);
}

// Only a single click that starts and ends outside closes it, and so no drag, nor the second half of a double click.
let wasPressedOutside = false;
sheet.addEventListener("mousedown", (event) => (wasPressedOutside = event.target === sheet && event.detail < 2));
sheet.addEventListener("mouseup", (event) => {
  if (!wasPressedOutside || event.target !== sheet || event.offsetX >= 0) return;
  // What lies under the pointer can only be found while the sheet is closed.
  sheet.close();
  const button = document.elementFromPoint(event.clientX, event.clientY)?.closest("#grid button");
  if (button instanceof HTMLElement) button.click();
  else go(CLOSED);
});
sheet.addEventListener("cancel", (event) => {
  event.preventDefault();
  go(CLOSED);
});

