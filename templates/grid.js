// The table, with its filter, order and keys.

// How many cells are drawn at first, and for each "show more".
const CELLS = 3000;
const grid = byId("grid");
const view = { swapped: wide, verdict: null, pages: 1 };
const folded = (text) => text.normalize("NFC").toLowerCase();

// The members and problems to show, and the results that the filter picks.
function selection() {
  const terms = folded(byId("filter").value).split(/\s+/).filter(Boolean);
  const has = (text) => terms.every((term) => text.includes(term));
  const textOf = (result) =>
    (result.text ??= folded([result.member.name, fullName(result.problem), result.language, result.code].join("\n")));
  const picked = new Set(results.filter((result) => (view.verdict ?? result.verdict) === result.verdict && has(textOf(result))));
  const named = (item) => !view.verdict && has(folded(fullName(item)));
  const direction = Number(byId("sort").value);
  // A member who is asked for by name shows what they have not handed in, too; so does a problem.
  const shown = (own, others) => {
    const all = others.some(named) && !own.some(named);
    const kept = own.filter((item) => all || named(item) || item.results.some((result) => picked.has(result)));
    return kept.sort((a, b) => direction * (a.solved - b.solved));
  };
  return { picked, members: shown(members, problems), problems: shown(problems, members) };
}

function heading(item, scope) {
  const total = (item.cells ? problems : members).length;
  const progress = make("span.progress", bar(item.solved / total, "AC"), make("small", `${item.solved}/${total}`));
  const attributes = { tabindex: -1, title: fullName(item), onclick: () => openOwner(item) };
  const title = !item.cells && problems.some((problem) => problem.title) && make("small", item.title || "\u00a0");
  return make("th", { scope }, make("button.head", attributes, make("span", item.name), title, progress));
}

function cell(member, problem, picked) {
  const attempts = member.cells.get(problem);
  const reason = member.ungraded[problem.index];
  if (!attempts && reason) {
    const label = `${member.name}, ${problem.name}: ${words.ungraded}`;
    const onclick = () => openUngraded(member, problem, reason);
    return make("td", make("button.cell.JE.weak", { tabindex: -1, title: reason, "aria-label": label, onclick }, make("b", "?")));
  }
  if (!attempts) return make("td.gap", { title: words.missing }, "–");
  const result = attempts.find((attempt) => picked.has(attempt)) ?? attempts[0];
  const { verdict, code, label, score } = result;
  const button = make(
    `button.cell.${verdict}${code === "AC*" ? ".weak" : ""}${picked.has(result) ? "" : ".dim"}`,
    { tabindex: -1, title: result.path, "aria-label": `${member.name}, ${problem.name}: ${label}`, onclick: () => openResult(result) },
    make("b", code),
    label.slice(code.length),
    attempts.length > 1 && make("small", `+${attempts.length - 1}`),
    verdict !== "AC" && score > 0 && bar(score / 100, verdict),
  );
  return make("td", button);
}

function draw() {
  const shown = selection();
  const [rows, columns] = view.swapped ? [shown.problems, shown.members] : [shown.members, shown.problems];
  const drawn = rows.slice(0, view.pages * Math.ceil(CELLS / Math.max(columns.length, 10)));
  const at = (row, column) => (view.swapped ? cell(column, row, shown.picked) : cell(row, column, shown.picked));
  const corner = make("th", { scope: "col" }, make("small", view.swapped ? words.problem : words.member));
  grid.replaceChildren(
    make("thead", make("tr", corner, columns.map((column) => heading(column, "col")))),
    make("tbody", drawn.map((row) => make("tr", heading(row, "row"), columns.map((column) => at(row, column))))),
  );
  grid.hidden = !rows.length;
  byId("nothing").hidden = !grid.hidden;
  byId("more").hidden = drawn.length === rows.length;
  byId("more").textContent = `${words.more} (${drawn.length}/${rows.length})`;
  (grid.querySelector(".cell") ?? grid.querySelector("button"))?.setAttribute("tabindex", 0);
}

function change(changes) {
  Object.assign(view, { pages: 1 }, changes);
  draw();
}

function drawVerdicts() {
  for (const verdict of ["AC", "WA", "PE", "TLE", "MLE", "OLE", "RE", "CE", "JE"]) {
    const count = results.filter((result) => result.verdict === verdict).length;
    if (!count) continue;
    const part = make(`i.${verdict}`);
    part.style.flexGrow = count;
    byId("spread").append(part);
    const onclick = () => {
      change({ verdict: view.verdict === verdict ? null : verdict });
      for (const chip of byId("verdicts").children) chip.setAttribute("aria-pressed", chip.classList.contains(view.verdict));
    };
    byId("verdicts").append(make(`button.${verdict}`, { "aria-pressed": false, onclick }, make("b", `${count}`), words[verdict]));
  }
}

// The table is one stop for Tab; the arrow keys move inside it, past the gaps.
grid.addEventListener("focusin", (event) => {
  grid.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  event.target.tabIndex = 0;
});
grid.addEventListener("keydown", (event) => {
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  let place = event.target.closest("td, th");
  do place = grid.rows[place.parentNode.rowIndex + step[0]]?.cells[place.cellIndex + step[1]];
  while (place && !place.querySelector("button"));
  place?.querySelector("button").focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || sheet.open || event.target === byId("filter")) return;
  event.preventDefault();
  byId("filter").focus();
});

byId("filter").addEventListener("input", () => change());
byId("sort").addEventListener("change", () => change());
byId("swap").addEventListener("click", () => change({ swapped: !view.swapped }));
byId("more").addEventListener("click", () => change({ pages: view.pages + 1 }));
byId("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
});

function followLink() {
  const linked = results.find((result) => `#${encodeURIComponent(result.path)}` === location.hash);
  if (linked) openResult(linked);
}
window.addEventListener("hashchange", followLink);

drawVerdicts();
draw();
followLink();
