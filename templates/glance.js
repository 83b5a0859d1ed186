// The class at a glance: the spread of grades, the tests that most fail, and the similar programs.

// Grades are counted in tens, and 100 has a bar of its own.
const BAR_COUNT = 11;

function spreadOfGrades() {
  const scores = members.flatMap((member) => member.grade?.score ?? []).sort((a, b) => a - b);
  if (scores.length < 2) return null;
  const counts = Array(BAR_COUNT).fill(0);
  for (const score of scores) counts[Math.floor(score / 10)] += 1;

  const bars = counts.map((count, index) => {
    const fill = make("i");
    fill.style.height = `${(count / Math.max(...counts)) * 72}px`;
    return make("div", make("b", count > 0 && `${count}`), fill, make("small", `${index * 10}`));
  });
  const middle = (scores.length - 1) / 2;
  const median = (scores[Math.floor(middle)] + scores[Math.ceil(middle)]) / 2;
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  const figures = `${words.median} ${+median.toFixed(1)} · ${words.mean} ${+mean.toFixed(1)}`;
  return make("section.card", make("h2", words.spread, make("small", figures)), make("div.histogram", bars));
}

function mostFailedTests() {
  const rows = overview.failedTests.map(({ problem, test, failed, of }) => {
    const { name } = problems[problem];
    const opener = make("button", { onclick: () => go({ ...CLOSED, problem: name }) }, name);
    return make("li", make("span", opener, " ", make("span.path", test)), bar(failed / of, "WA"), make("small", `${failed}/${of}`));
  });
  return rows.length > 0 && make("section.card", make("h2", words.mostFailed), make("ul.failed-tests", rows));
}

function similarPrograms() {
  const rows = pairs.map((pair) => {
    const onclick = () => go({ ...CLOSED, open: pair.results[0].path, beside: pair.results[1].path });
    return make("li", make("button", { onclick }, pairName(pair)));
  });
  const title = make("summary", words.similar, " ", make("span.count", `${rows.length}`));
  return rows.length > 0 && make("details.similar", title, make("p", words.aboutSimilar), make("ul", rows));
}

byId("glance").append(...make("div", spreadOfGrades(), mostFailedTests()).children);
byId("similar").append(...make("div", similarPrograms()).children);

