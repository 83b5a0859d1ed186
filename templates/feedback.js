// One member's own page: their grade, and then each of their submissions.

for (const member of members) {
  const cards = problems.flatMap((problem) => member.cells.get(problem) ?? []).map((result) =>
    make("section.card", make("header", make("div", resultHeading(result, make("b", fullName(result.problem))))), resultView(result)),
  );
  byId("feedback").append(make("section.card", gradeView(member, fullName)), ...cards);
}
byId("legend").hidden = true;
byId("theme").addEventListener("click", () => (document.documentElement.dataset.theme = otherTheme()));
