// The shapes of what `src/report/html/data.rs` writes into a page, and of what the script makes of them.

interface Overview {
  words: Record<string, string>;
  /** Each verdict's name in every language. */
  verdictNames: Record<string, string[]>;
  figureTitles: string[];
  wide: boolean;
  members: { name: string; ungraded: Record<number, string>; grade: Grade | null }[];
  problems: { name: string; title: string }[];
  results: (Omit<Result, "member" | "problem"> & { member: number; problem: number })[];
  failedTests: { problem: number; test: string; failed: number; of: number }[];
  similar: (Omit<Pair, "results"> & { results: number[] })[];
}

/** Two programs that share rare passages. */
interface Pair {
  results: Result[];
  similarity: number;
  /** For each of the two, the first and the last line of each run of shared lines. */
  lines: [number, number][][];
}

/** A member or a problem. */
interface Owner {
  kind: "member" | "problem";
  index: number;
  name: string;
  title: string;
  results: Result[];
  solved: number;
}

interface Member extends Owner {
  kind: "member";
  /** Why their work was not graded, by the problem's index. */
  ungraded: Record<number, string>;
  grade: Grade | null;
  /** Their attempts at each problem, with the one that counts first. */
  cells: Map<Problem, Result[]>;
}

interface Problem extends Owner {
  kind: "problem";
  details?: Details;
}

interface Grade {
  score: number | null;
  figures: string[];
  overall: string | null;
  /** One for each problem. */
  parts: { weight: string; state: string; score: string; late: string | null; steps: string[] }[];
}

interface Result {
  path: string;
  member: Member;
  problem: Problem;
  /** Its place in its problem's details. */
  detail: number;
  best: boolean;
  language: string;
  verdict: string;
  code: string;
  label: string;
  score: number;
  cpu: number;
  memory: number;
}

interface Details {
  tests: { name: string; sample: boolean }[];
  inputs: Record<string, string>;
  results: (Omit<Detail, "tests" | "exactInput"> & { tests: [number, string, number, number][] })[];
}

interface Detail {
  message: string;
  passed: number;
  total: number;
  points: string | null;
  groups: { name: string; verdict: string; points: string }[];
  cached: boolean;
  timeLimit: number;
  memoryLimit: number;
  allowance: string | null;
  notes: string[];
  tests: { name: string; sample: boolean; verdict: string; cpu: number; memory: number }[];
  compiler: string | null;
  failure: Failure | null;
  exactInput: string | null;
  files: string[];
  source: string | null;
  otherSources: { name: string; text: string }[];
  line: number | null;
}

interface Failure {
  setup: [string, string, (string | null)?][];
  test: string;
  /** The test's name in `inputs`. */
  key: string;
  verdict: string;
  /** A part of the input, where the page lacks the whole. A judge error has none. */
  input: string | null;
  inputTitle: string;
  command: string | null;
  conversation: string | null;
  extents: (string | null)[];
  diff: { changed: boolean; expected: DiffLine | null; actual: DiffLine | null }[] | null;
  stderr: string;
  explanation: string | null;
}

interface DiffLine {
  number: number;
  pieces: [string, boolean][];
}

/** What the report's address holds. An empty value is left out of it. */
type View = Record<"filter" | "only" | "sort" | "swap" | "theme" | "member" | "problem" | "open" | "beside" | "tab" | "by", string>;

type Attributes = { [name: string]: string | number | boolean | ((event: Event) => unknown) };
/** What goes into an element. Anything false is left out. */
type Child = Node | string | 0 | false | null | undefined | Attributes | Child[];
/** What builds each tab, by the name of its word, or nothing where there is no such tab. */
type Pages = Record<string, (() => Child) | false | null | undefined>;
