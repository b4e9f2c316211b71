
// The chosen lines of the code, and the comments on them.

/** `anchor` is where a range began, and `line` where it has got to. */
const chosen = { file: 0, anchor: 0, line: 0, hint: "" };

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
  Object.assign(chosen, { file, line, anchor, hint });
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

function openComposer(/** @type {string} */ title, /** @type {object} */ change,
  /** @type {object} */ words) {
  const form = find("#new-comment");
  form.dataset.fixed = JSON.stringify(change);
  form.dataset.seen = words.seen ?? "";
  const { text, cost, criterion, is_saved } = form.elements;
  // What was typed before Esc is kept for the next new comment.
  if (words.id || form.dataset.words) text.value = words.text ?? "";
  form.dataset.words = words.id ?? "";
  cost.value = words.cost || "";
  criterion.value = words.criterion ?? "";
  criterion.selectedIndex = Math.max(0, criterion.selectedIndex);
  is_saved.checked = words.is_saved ?? false;
  form.querySelector(".problem").textContent = "";
  find("#composer-title").textContent = title;
  find("#saved").hidden = Boolean(words.id);
  filterSaved();
  find("#composer").showModal();
}

function linesToComment() {
  return { record: Number(find("#rubric").dataset.record), ...chosenRange() };
}

function addComment() {
  if (chosen.line === 0) moveBy(0, false);
  if (chosen.line === 0) return;
  const { file, line, last_line } = chosenRange();
  const lines = line === last_line ? line : `${line}–${last_line}`;
  openComposer(`Comment on ${find(`#file-${file}`).dataset.path}:${lines}`,
    { do: "add-comment", ...linesToComment() },
    { criterion: find(".criterion.current")?.dataset.id });
}

function editComment(/** @type {HTMLElement | undefined} */ note) {
  if (!note) return;
  const words = JSON.parse(note.dataset.words);
  const title = words.users > 1
    ? `Edit the comment for all ${words.users} who have it`
    : "Edit the comment";
  openComposer(title, { do: "edit-comment", words: words.id }, words);
}

function filterSaved() {
  const typed = find("#new-text").value.toLowerCase().split(/\s+/);
  for (const button of findAll("#saved button")) {
    const text = button.textContent.toLowerCase();
    button.hidden = !typed.every(word => text.includes(word));
  }
}

/** From the box through the saved comments that fit what is in it. */
function moveInComposer(/** @type {number} */ step) {
  const all = [find("#new-text"), ...findAll("#saved button")]
    .filter(it => it.offsetParent);
  all[all.indexOf(document.activeElement) + step]?.focus();
}

/**
 * The box closes at once, so that the next keys go to the page. If the comment
 * is refused, it comes back with the focus where those keys do nothing.
 */
async function sendComment(/** @type {object | undefined} */ change) {
  const form = find("#new-comment");
  const { text, cost, criterion } = form.elements;
  const most = criterion.selectedOptions[0].dataset.most;
  if (!change && !hasGoodPoints(cost, most)) return;
  const typed = text.value;
  const saving = save(form, change);
  find("#composer").close();
  text.value = "";
  if (await saving) return;
  text.value = typed;
  form.classList.add("changed");
  find("#composer").showModal();
  form.querySelector(".problem").focus();
}

function saveForReuse() {
  find("#new-saved").checked = true;
  sendComment();
}

if (find("#work")) {
  const form = find("#new-comment");
  document.addEventListener("refreshed", showChosen);
  form.onsubmit = () => sendComment();
  find("#add-comment").onclick = addComment;
  find("#save-for-reuse").onclick = saveForReuse;
  find("#cancel").onclick = () => find("#composer").close();
  find("#new-text").oninput = filterSaved;
  find("#composer").onclose = () => {
    if (!find("#composer").open) form.classList.remove("changed");
  };
  document.addEventListener("click", event => {
    const { target } = event;
    const line = target.closest(".line");
    const hint = target.closest(".hints a")?.closest(".hint");
    const words = target.closest("#saved button")?.dataset.words;
    if (line) choose(line.id, event.shiftKey);
    if (line && event.detail === 2 && target.matches("i")) addComment();
    if (hint) event.preventDefault();
    if (hint) choose(hint.dataset.line, false, hint.dataset.key);
    if (target.matches(".edit")) editComment(target.closest(".note"));
    if (words) sendComment({ do: "reuse-comment", words, ...linesToComment() });
  });
}
