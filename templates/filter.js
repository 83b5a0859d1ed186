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
  failed: ["fail", "fails", "failing", "실패", "오답"], late: ["지각"], absent: ["missing", "not submitted", "미제출"],
  pending: ["?", "not final", "not graded", "ungraded", "미확정", "채점 안 됨"], error: ["errors", "에러", "오류"],
};
/** @type {Map<string, string>} */
const tagCalled = new Map(results.map(({ language }) => [folded(language), language]));
for (const [tag, names] of Object.entries({ ...ALIASES, ...overview.verdictNames })) {
  for (const name of [tag, ...names]) tagCalled.set(folded(name), tag);
}
const SHORT_NAMES = {
  "AC*": ["ac*"], AC: ["정답"], WA: ["wrong"], PE: ["presentation"], TLE: ["timeout", "time limit", "시간"],
  MLE: ["memory", "메모리"], RE: ["runtime", "crash", "런타임"], CE: ["compile", "컴파일"],
};
for (const [tag, names] of Object.entries(SHORT_NAMES)) {
  for (const name of names) tagCalled.set(name, tag);
}

/** @type {(member: Member, problem: Problem, result?: Result) => string[]} */
function tagsOf(member, problem, result) {
  const part = partOf(member, problem);
  const isPending = part ? part.score === "?" && member.grade?.score === null : Boolean(member.ungraded[problem.index]) || (result?.best && result.verdict === "JE");
  const tags = isPending ? ["pending"] : [];
  if (!result) return member.ungraded[problem.index] ? tags : ["absent"];
  tags.push(result.verdict, result.language);
  if (result.code !== result.verdict) tags.push(result.code);
  if (["CE", "RE", "JE"].includes(result.verdict)) tags.push("error");
  if (result.best && !["AC", "JE"].includes(result.verdict)) tags.push("failed");
  if (result.best && part?.late) tags.push("late");
  return tags;
}

/** Splits what was typed into words, and keeps together those that name a verdict. */
function typedTerms() {
  const [rest, terms] = [folded(view.filter).split(/[\s,]+/).filter(Boolean), /** @type {string[]} */ ([])];
  while (rest.length) {
    const length = [3, 2].find((count) => tagCalled.has(rest.slice(0, count).join(" "))) ?? 1;
    terms.push(rest.splice(0, length).join(" "));
  }
  return terms;
}

/** @param {Member | Problem} owner */
const merit = (owner) => (owner.kind === "member" && owner.grade ? (owner.grade.score ?? -1) : owner.solved);

/**
 * Returns the owners that the terms name. Terms that no single name has together name several.
 * @type {(owners: Owner[], terms: string[]) => Set<Owner>}
 */
function calledBy(owners, terms) {
  const withAll = owners.filter((owner) => terms.every((term) => isCalled(owner, term)));
  return new Set(withAll.length ? withAll : owners.filter((owner) => terms.some((term) => isCalled(owner, term))));
}

/** @type {(owner: Owner, term: string) => boolean} */
const isCalled = (owner, term) => (tagCalled.has(term) ? folded(owner.name) === term : folded(fullName(owner)).includes(term));

/** Returns the members and problems to show, and the results that the filter picks. */
function selection() {
  const tests = typedTerms().map((term, _, terms) => {
    const [named, titled] = [members, problems].map((owners) => {
      const naming = terms.filter((it) => owners.some((owner) => isCalled(owner, it)));
      const alone = owners.filter((owner) => isCalled(owner, term));
      return new Set(alone.length ? [...alone, ...calledBy(owners, naming)] : []);
    });
    return { tag: tagCalled.get(term) ?? "", named, titled };
  });
  /** @type {(member: Member, problem: Problem, result?: Result) => boolean} */
  const matches = (member, problem, result) => {
    const tags = tagsOf(member, problem, result);
    return (!view.only || tags.includes(view.only)) && tests.every(({ tag, named, titled }) => tags.includes(tag) || named.has(member) || titled.has(problem));
  };
  const picked = new Set(results.filter((result) => matches(result.member, result.problem, result)));
  /** @type {Set<Owner>} */
  const kept = new Set();
  for (const member of members) {
    for (const problem of problems) {
      if (member.cells.get(problem)?.some((it) => picked.has(it)) ?? matches(member, problem)) kept.add(member).add(problem);
    }
  }
  /** @type {<T extends Member | Problem>(owners: T[], order: number) => T[]} */
  const shown = (owners, order) => owners.filter((it) => kept.has(it)).sort((a, b) => order * (merit(a) - merit(b)));
  // Problems keep their order while they are the columns.
  const order = Number(view.sort);
  return { picked, members: shown(members, order), problems: shown(problems, isSwapped() ? order : 0) };
}

const isSwapped = () => overview.wide !== Boolean(view.swap);

