// The page's address holds all of its view, so that Back, Forward, a reload and a link show what was shown.

/** @type {View} */
const PLAIN_VIEW = { filter: "", only: "", sort: "", swap: "", theme: "", member: "", problem: "", open: "", beside: "", tab: "", by: "" };
const CLOSED = { member: "", problem: "", open: "", beside: "", tab: "", by: "" };
const resultAt = new Map(results.map((result) => [result.path, result]));

/** @returns {View} */
function viewOfAddress() {
  // A link may also be nothing but a submission's path.
  const linked = results.find((result) => `#${encodeURIComponent(result.path)}` === location.hash);
  if (linked) return { ...PLAIN_VIEW, open: linked.path };
  const isPath = location.hash.length > 1 && !location.hash.includes("=");
  return { ...PLAIN_VIEW, ...Object.fromEntries(new URLSearchParams((isPath ? "open=" : "") + location.hash.slice(1))) };
}

let view = viewOfAddress();

/**
 * Puts a change of the view into the address. One that `amends` the last step adds none to the history.
 * @type {(changes: Partial<View>, amends?: boolean) => void}
 */
function record(changes, amends = false) {
  view = { ...view, ...changes };
  const address = `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
  if (address === (location.hash || "#")) return;
  keepPosition();
  history[amends ? "replaceState" : "pushState"](history.state, "", address);
}

/** Notes in this step of the history how far the table is drawn and scrolled. */
function keepPosition() {
  const { scrollTop, scrollLeft } = byId("board");
  history.replaceState({ scrollTop, scrollLeft, pagesDrawn }, "");
}

/** @type {(changes: Partial<View>, amends?: boolean) => void} */
function go(changes, amends) {
  record(changes, amends);
  drawView();
}

window.addEventListener("popstate", () => {
  const position = history.state;
  // The theme is the reader's own choice, and no step to go back from.
  const { theme } = view;
  view = viewOfAddress();
  drawView();
  restorePosition(position);
  if (theme) go({ theme }, true);
});
byId("board").addEventListener("scrollend", keepPosition);

