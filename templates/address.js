// The page's address holds all of its view, so that Back, Forward, a reload and a link show what was shown.

/** @type {View} */
const PLAIN_VIEW = { filter: "", only: "", sort: "", swap: "", theme: "", member: "", problem: "", open: "", tab: "" };
const CLOSED = { member: "", problem: "", open: "", tab: "" };
const resultAt = new Map(results.map((result) => [result.path, result]));

/** @returns {View} */
function viewOfAddress() {
  // A link may also be nothing but a submission's path.
  const linked = results.find((result) => `#${encodeURIComponent(result.path)}` === location.hash);
  return { ...PLAIN_VIEW, ...(linked ? { open: linked.path } : Object.fromEntries(new URLSearchParams(location.hash.slice(1)))) };
}

let view = viewOfAddress();

/**
 * Puts a change of the view into the address. One that `amends` the last step adds none to the history.
 * @type {(changes: Partial<View>, amends?: boolean) => void}
 */
function record(changes, amends = false) {
  view = { ...view, ...changes };
  const address = `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}`;
  if (address !== (location.hash || "#")) history[amends ? "replaceState" : "pushState"](null, "", address);
}

/** @type {(changes: Partial<View>, amends?: boolean) => void} */
function go(changes, amends) {
  record(changes, amends);
  drawView();
}

window.addEventListener("popstate", () => {
  view = viewOfAddress();
  drawView();
});

