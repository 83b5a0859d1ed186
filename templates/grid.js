// The table, with its filter, order and keys.

// How many cells are drawn at first, and for each "show more".
const CELLS = 3000;
const grid = /** @type {HTMLTableElement} */ (byId("grid"));
const [filterBox, sortBox] = [byId("filter"), byId("sort")].map((box) => /** @type {HTMLInputElement} */ (box));
let [shown, pagesDrawn, tableDrawn] = [selection(), 1, ""];

/** @param {Member | Problem} owner */
function standing(owner) {
  if (owner.kind === "member" && owner.grade) return `${owner.grade.score ?? "?"} / 100`;
  return `${owner.solved}/${(owner.kind === "member" ? problems : members).length}`;
}

/** @type {(owner: Member | Problem, scope: string) => Child} */
function heading(owner, scope) {
  const total = owner.kind === "problem" ? members.length : owner.grade ? 100 : problems.length;
  const progress = make("span.progress", bar(Math.max(merit(owner), 0) / total, "AC"), make("small", standing(owner).replace(" / 100", "")));
  const attributes = { tabindex: -1, title: fullName(owner), onclick: () => go({ ...CLOSED, [owner.kind]: owner.name }) };
  const title = owner.kind === "problem" && problems.some((problem) => problem.title) && make("small", owner.title || "\u00a0");
  return make("th", { scope }, make("button.head", attributes, make("span", owner.name), title, progress));
}

/** @type {(member: Member, problem: Problem) => Child} */
function cell(member, problem) {
  const [result, reason] = [shownAttempt(member, problem), member.ungraded[problem.index]];
  if (reason) {
    const label = `${member.name}, ${problem.name}: ${words.ungraded}`;
    const onclick = () => go({ ...CLOSED, member: member.name, problem: problem.name });
    return make("td", make("button.cell.JE.weak", { id: cellId(member, problem), tabindex: -1, title: reason, "aria-label": label, onclick }, make("b", "?")));
  }
  if (!result) return make("td.gap", { title: words.missing }, "–");
  const { verdict, code, label, score } = result;
  const others = (member.cells.get(problem)?.length ?? 1) - 1;
  const late = result.best && partOf(member, problem)?.late;
  const button = make(
    `button.cell.${verdict}${code === "AC*" ? ".weak" : ""}${shown.picked.has(result) ? "" : ".dim"}`,
    { id: cellId(member, problem), tabindex: -1, title: result.path, "aria-label": `${member.name}, ${problem.name}: ${label} ${late || ""}`.trim() },
    { onclick: () => go({ ...CLOSED, open: result.path }) },
    make("b", code),
    label.slice(code.length),
    late && make("span.late", late),
    others > 0 && make("small", `+${others}`),
    verdict !== "AC" && score > 0 && bar(score / 100, verdict),
  );
  return make("td", button);
}

function drawTable() {
  /** @type {(Member | Problem)[][]} */
  const [rows, columns] = isSwapped() ? [shown.problems, shown.members] : [shown.members, shown.problems];
  const drawn = rows.slice(0, pagesDrawn * Math.ceil(CELLS / Math.max(columns.length, 10)));
  /** @param {Member | Problem} row */
  const cells = (row) => (row.kind === "member" ? shown.problems.map((it) => cell(row, it)) : shown.members.map((it) => cell(it, row)));
  const corner = make("th", { scope: "col" }, make("small", isSwapped() ? words.problem : words.member));
  grid.replaceChildren(
    make("thead", make("tr", corner, columns.map((column) => heading(column, "col")))),
    make("tbody", drawn.map((row) => make("tr", heading(row, "row"), cells(row)))),
  );
  grid.hidden = !rows.length;
  byId("nothing").hidden = !grid.hidden;
  byId("more").hidden = drawn.length === rows.length;
  byId("more").textContent = `${words.more} (${drawn.length}/${rows.length})`;
  (grid.querySelector(".cell") ?? grid.querySelector("button"))?.setAttribute("tabindex", "0");
}

/** @param {{ scrollTop: number, scrollLeft: number, pagesDrawn: number } | null} position */
function restorePosition(position) {
  if (!position) return;
  if (position.pagesDrawn > pagesDrawn) {
    pagesDrawn = position.pagesDrawn;
    drawTable();
  }
  byId("board").scrollTo(position.scrollLeft, position.scrollTop);
}

/** Makes the whole page show the view. The table stays as it is, with its focus, while only the sheet changes. */
function drawView() {
  document.documentElement.dataset.theme = view.theme;
  const table = JSON.stringify([view.filter, view.only, view.sort, view.swap]);
  if (table !== tableDrawn) {
    [shown, pagesDrawn, tableDrawn] = [selection(), 1, table];
    if (filterBox.value !== view.filter) filterBox.value = view.filter;
    sortBox.value = view.sort;
    for (const chip of byId("verdicts").children) chip.setAttribute("aria-pressed", `${chip.classList.contains(view.only)}`);
    drawTable();
  }
  drawSheet();
}

function drawChips() {
  // A member is pending once, however many of their problems are.
  const tags = results.flatMap((result) => tagsOf(result.member, result.problem, result)).filter((tag) => tag !== "pending");
  for (const member of members) {
    if (problems.some((problem) => tagsOf(member, problem, member.cells.get(problem)?.[0]).includes("pending"))) tags.push("pending");
    tags.push(...(member.grade?.parts.filter((part) => part.state === "missing").map(() => "absent") ?? []));
  }
  for (const tag of ["pending", "AC", "failed", "WA", "PE", "TLE", "MLE", "OLE", "RE", "CE", "JE", "late", "absent"]) {
    const count = tags.filter((other) => other === tag).length;
    if (!count) continue;
    const onclick = () => go({ only: view.only === tag ? "" : tag });
    byId("verdicts").append(make(`button.${tag}`, { onclick }, make("b", `${count}`), words[tag]));
    if (!overview.verdictNames[tag]) continue;
    byId("spread").appendChild(make(`i.${tag}`)).style.flexGrow = `${count}`;
  }
}

// The table is one stop for Tab; the arrow keys move inside it, past the gaps.
grid.addEventListener("focusin", ({ target }) => {
  grid.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  if (target instanceof HTMLElement) target.tabIndex = 0;
});
grid.addEventListener("keydown", (event) => {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  const start = event.target instanceof Element && event.target.closest("td, th");
  if (!step || event.altKey || event.metaKey || !(start instanceof HTMLTableCellElement)) return;
  event.preventDefault();
  let [row, column] = [start.closest("tr")?.rowIndex ?? 0, start.cellIndex];
  let place;
  do place = grid.rows[(row += step[0])]?.cells[(column += step[1])];
  while (place && !place.querySelector("button"));
  place?.querySelector("button")?.focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || sheet.open || event.target === filterBox) return;
  event.preventDefault();
  filterBox.focus();
});

// All that is typed before the box is left is one step in the history.
let isTyping = false;
filterBox.addEventListener("input", () => {
  go({ filter: filterBox.value }, isTyping);
  isTyping = true;
});
filterBox.addEventListener("blur", () => (isTyping = false));
window.addEventListener("popstate", () => (isTyping = false));
sortBox.addEventListener("change", () => go({ sort: sortBox.value }));
byId("swap").addEventListener("click", () => go({ swap: view.swap ? "" : "1" }));
byId("theme").addEventListener("click", () => go({ theme: otherTheme() }, true));
byId("more").addEventListener("click", () => {
  pagesDrawn += 1;
  drawTable();
});

drawChips();
drawView();
restorePosition(history.state);
