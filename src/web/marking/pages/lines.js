
// The chosen lines of the code, and the comments on them.

/**
 * `anchor` is where a range began, and `line` where it has got to. `isLatest`
 * holds until the marker goes to a criterion.
 */
const chosen = { file: 0, anchor: 0, line: 0, hint: "", isLatest: false };

const lineAt = (/** @type {number} */ file, /** @type {number} */ line) =>
  document.getElementById(`L${file}-${line}`);

function chosenRange() {
  const [line, last] = [chosen.anchor, chosen.line].sort((a, b) => a - b);
  return { file: chosen.file, line, last_line: last };
}

function showChosen() {
  findAll(".chosen").forEach(it => it.classList.remove("chosen"));
  const { file, line, last_line } = chosenRange();
  for (let at = line; at <= last_line; at++) {
    lineAt(file, at)?.classList.add("chosen");
  }
  findAll(".hint").filter(it => it.dataset.key === chosen.hint)
    .forEach(it => it.classList.add("chosen"));
}

/** `id` is that of a line's element. */
function choose(/** @type {string} */ id, extend = false, hint = "") {
  const [file, line] = id.slice(1).split("-").map(Number);
  const isRange = extend && file === chosen.file && chosen.anchor > 0;
  const anchor = isRange ? chosen.anchor : line;
  Object.assign(chosen, { file, line, anchor, hint, isLatest: !hint });
  showChosen();
  lineAt(file, line)?.scrollIntoView({ block: hint ? "center" : "nearest" });
}

function moveBy(/** @type {number} */ lines, /** @type {boolean} */ extend) {
  const all = findAll(extend ? `#file-${chosen.file} .line` : ".line");
  const at = all.indexOf(lineAt(chosen.file, chosen.line));
  const next = all[Math.max(0, Math.min(all.length - 1, at + lines))];
  if (next) choose(next.id, extend);
}

function nextFile() {
  const firsts = findAll(".file > .line:first-of-type");
  const next = firsts.find(it => parseInt(it.id.slice(1)) > chosen.file);
  const first = next ?? firsts[0];
  if (first) choose(first.id);
  first?.parentElement.scrollIntoView();
}

/** The last of a person's comments that covers the chosen line. */
function commentHere() {
  return findAll(".note.own").findLast(({ dataset }) =>
    Number(dataset.file) === chosen.file
    && dataset.line <= chosen.line && chosen.line <= dataset.lastLine);
}

if (find("#work")) {
  document.addEventListener("refreshed", showChosen);
  document.addEventListener("click", event => {
    const line = event.target.closest(".line");
    const hint = event.target.closest(".hints a")?.closest(".hint");
    if (line) choose(line.id, event.shiftKey);
    if (hint) event.preventDefault();
    if (hint) choose(hint.dataset.line, false, hint.dataset.key);
  });
}
