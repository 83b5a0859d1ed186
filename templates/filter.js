// Which members, problems and submissions the filter picks.

/** @param {string} text */
const folded = (text) => text.normalize("NFC").toLowerCase().replaceAll("!", "");

/**
 * What else people call a language or a state. These, and a verdict in any language, are matched as whole words.
 * @type {Record<string, string[]>}
 */
const ALIASES = {
  cpp: ["c++"], csharp: ["c#", "cs"], javascript: ["js", "node"], typescript: ["ts"], python: ["py", "파이썬"], java: ["자바"],
  c: [], pypy: [], kotlin: [], go: [], rust: [],
  failed: ["실패", "오답"], late: ["지각"], absent: ["missing", "not submitted", "미제출"],
};
/** @type {Map<string, string>} */
const tagCalled = new Map(results.map(({ language }) => [folded(language), language]));
for (const [tag, names] of Object.entries({ ...ALIASES, ...overview.verdictNames })) {
  for (const name of [tag, ...names]) tagCalled.set(folded(name), tag);
}
tagCalled.set("ac*", "AC*").set("정답", "AC");

/** @type {(member: Member, problem: Problem, result?: Result) => string[]} */
function tagsOf(member, problem, result) {
  if (!result) return member.ungraded[problem.index] ? [] : ["absent"];
  const hasFailed = result.best && !["AC", "JE"].includes(result.verdict);
  const isLate = result.best && partOf(member, problem)?.late;
  return [result.verdict, result.code, result.language, ...(hasFailed ? ["failed"] : []), ...(isLate ? ["late"] : [])];
}

/** Splits what was typed into words, and keeps together those that name a verdict. */
function typedTerms() {
  const [rest, terms] = [folded(view.filter).split(/\s+/).filter(Boolean), /** @type {string[]} */ ([])];
  while (rest.length) {
    const length = [3, 2].find((count) => tagCalled.has(rest.slice(0, count).join(" "))) ?? 1;
    terms.push(rest.splice(0, length).join(" "));
  }
  return terms;
}

/** @param {Member | Problem} owner */
const merit = (owner) => (owner.kind === "member" && owner.grade ? (owner.grade.score ?? -1) : owner.solved);

/** Returns the members and problems to show, and the results that the filter picks. */
function selection() {
  const terms = typedTerms();
  const names = new Map([...members, ...problems].map((owner) => [owner, folded(fullName(owner))]));
  /** @type {(member: Member, problem: Problem, result?: Result) => boolean} */
  const matches = (member, problem, result) => {
    const [tags, own] = [tagsOf(member, problem, result), [names.get(member) ?? "", names.get(problem) ?? ""]];
    /** @param {string} term */
    const holds = (term) => {
      const tag = tagCalled.get(term);
      return tag ? tags.includes(tag) || own.includes(term) : own.some((name) => name.includes(term));
    };
    return (!view.only || tags.includes(view.only)) && terms.every(holds);
  };
  const picked = new Set(results.filter((result) => matches(result.member, result.problem, result)));
  /** @type {Set<Owner>} */
  const kept = new Set();
  for (const member of members) {
    for (const problem of problems) {
      if (member.cells.get(problem)?.some((it) => picked.has(it)) ?? matches(member, problem)) kept.add(member).add(problem);
    }
  }
  /** @type {<T extends Member | Problem>(owners: T[]) => T[]} */
  const shown = (owners) => owners.filter((it) => kept.has(it)).sort((a, b) => Number(view.sort) * (merit(a) - merit(b)));
  return { picked, members: shown(members), problems: shown(problems) };
}

