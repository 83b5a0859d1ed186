// The sheet that shows one submission, problem or member, as the address says.

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

/** @typedef {{ heading: Child, body: Child, steps: (Partial<View> | undefined)[], back?: Partial<View> }} Contents */

/** @type {<T>(list: T[], item: T, toView: (item: T) => Partial<View>) => Contents["steps"]} */
const neighbours = (list, item, toView) => [-1, 1].map((step) => list[list.indexOf(item) + step]).map((it) => it && toView(it));
/** @type {(member: Member, problem: Problem) => Result | undefined} */
const shownAttempt = (member, problem) => member.cells.get(problem)?.find((it) => shown.picked.has(it)) ?? member.cells.get(problem)?.[0];
/** @param {string} tab */
const keepTab = (tab) => record({ tab }, true);

/**
 * Returns a problem's submissions with the best and fastest first, and a member's in the order of the problems.
 * @param {Owner} owner
 */
const listOf = (owner) =>
  [...owner.results].sort((a, b) => (owner.kind === "problem" ? b.score - a.score || a.cpu - b.cpu : a.problem.index - b.problem.index));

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
    body: [attempts.length > 1 && make("div.attempts", buttons), steps && make("p.note", steps.join("; ")), resultView(result, view.tab, keepTab)],
    steps: neighbours(owner ? listOf(owner) : column, result, (other) => ({ open: other.path })),
    back: owner && { open: "", tab: "" },
  };
}

/** @type {(member: Member, problem: Problem) => Contents} */
const ungradedContents = (member, problem) => ({
  heading: [make("h2.plain", words.ungraded), make("p", make("b", member.name), ` · ${fullName(problem)}`)],
  body: make("p.message.JE", member.ungraded[problem.index]),
  steps: [],
});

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
  const titles = [isProblem ? words.member : words.problem, words.verdict, words.language, words.time, words.memory];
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

/** @returns {Contents | undefined} */
function contentsOfView() {
  const result = resultAt.get(view.open);
  const [member, problem] = [members.find((it) => it.name === view.member), problems.find((it) => it.name === view.problem)];
  const owner = member ?? problem;
  if (result) return resultContents(result, owner);
  return member && problem ? ungradedContents(member, problem) : owner && ownerContents(owner);
}

function drawSheet() {
  const contents = contentsOfView();
  if (!contents) return sheet.close();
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
sheet.addEventListener("mouseup", (event) => wasPressedOutside && event.target === sheet && event.offsetX < 0 && go(CLOSED));
sheet.addEventListener("cancel", () => record(CLOSED));

