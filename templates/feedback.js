// One member's own page: how their grade was reached, and then their submissions, the failing ones first.

/** @param {Problem} problem */
const anchorOf = (problem) => `problem-${problem.index}`;

/**
 * Only a failure that counts is unfolded, so that nothing stands between the member and it.
 * @type {(result: Result, isFirst: boolean) => HTMLElement}
 */
function card(result, isFirst) {
  const heading = make("header", make("div", resultHeading(result, make("b", fullName(result.problem)))));
  const isOpen = isFirst && result.verdict !== "AC";
  return make("details.card", isFirst && { id: anchorOf(result.problem) }, isOpen && { open: true }, make("summary", heading), resultView(result));
}

for (const member of members) {
  /** @param {Problem} problem */
  const link = (problem) => (member.cells.has(problem) ? make("a", { href: `#${anchorOf(problem)}` }, fullName(problem)) : fullName(problem));
  const cards = problems.flatMap((problem) => (member.cells.get(problem) ?? []).map((result, at) => card(result, at === 0)));
  cards.sort((a, b) => Number(b.hasAttribute("open")) - Number(a.hasAttribute("open")));
  byId("feedback").append(make("section.card", gradeView(member, link)), ...cards);
}
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.hash.startsWith("#problem-")) byId(target.hash.slice(1)).setAttribute("open", "");
});
byId("legend").hidden = true;
byId("theme").addEventListener("click", () => (document.documentElement.dataset.theme = otherTheme()));
