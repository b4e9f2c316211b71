
// The box in which a comment on lines is written.

/**
 * @typedef {object} Draft
 * @property {string} title
 * @property {object} change What is sent with the fields.
 * @property {Record<string, string | boolean>} fields
 * @property {string} [problem] Why the server refused it.
 */

/** @type {Draft | undefined} The one in the box. */
let draft;
/** The fields of a new comment that was put aside with Esc. */
let putAside;
/** @type {Draft[]} These come back as soon as the box is free. */
const refused = [];

const composerForm = () => find("#new-comment");

function openComposer(/** @type {Draft} */ opened) {
  const form = composerForm();
  draft = opened;
  const { text, cost, criterion, is_saved } = form.elements;
  text.value = draft.fields.text ?? "";
  cost.value = draft.fields.cost || "";
  criterion.value = draft.fields.criterion ?? "";
  criterion.selectedIndex = Math.max(0, criterion.selectedIndex);
  is_saved.checked = draft.fields.is_saved ?? false;
  find("#composer-title").textContent = draft.title;
  find("#saved").hidden = draft.change.do === "edit-comment";
  filterSaved();
  find("#composer").showModal();
  showProblem(form, draft.problem ?? "");
  // Keys that were meant for the page do nothing there.
  if (draft.problem) form.querySelector(".problem").focus();
}

function closeComposer() {
  draft = undefined;
  composerForm().classList.remove("changed");
  find("#composer").close();
  showStatus();
  if (refused.length > 0) openComposer(refused.shift());
}

function cancelComment() {
  const fields = fieldsOf(composerForm());
  if (draft.change.do !== "edit-comment") {
    putAside = fields.text || fields.cost ? fields : undefined;
  }
  if (draft.problem) lastDone = "";
  closeComposer();
}

/** One that the marker has pointed at, or the only one that there is. */
function likelyCriterion() {
  const choices = [...find("#new-criterion").options].filter(it => it.value);
  return find(".criterion .hint.chosen")?.closest(".criterion").dataset.id
    ?? (find("#rubric").dataset.criterion
      || (choices.length === 1 ? choices[0].value : ""));
}

function addComment() {
  if (chosen.line === 0) moveBy(0, false);
  if (chosen.line === 0) return;
  const { file, line, last_line } = chosenRange();
  const lines = line === last_line ? line : `${line}–${last_line}`;
  const record = Number(find("#rubric").dataset.record);
  openComposer({
    title: `Comment on ${find(`#file-${file}`).dataset.path}:${lines}`,
    change: { do: "add-comment", record, file, line, last_line },
    fields: putAside ?? { criterion: likelyCriterion() },
  });
  putAside = undefined;
}

function editComment(/** @type {HTMLElement | undefined} */ note) {
  if (!note) return;
  const words = JSON.parse(note.dataset.words);
  openComposer({
    title: words.users > 1
      ? `Edit the comment for all ${words.users} who have it`
      : "Edit the comment",
    change: { do: "edit-comment", words: words.id, seen: words.seen },
    fields: words,
  });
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
 * The box closes at once, so that the next keys go to the page. `reused` is the
 * id of a saved comment, to put there in place of what was typed.
 */
function sendComment(/** @type {string | undefined} */ reused) {
  const { cost, criterion } = composerForm().elements;
  const most = criterion.selectedOptions[0].dataset.most;
  if (!reused && !hasGoodPoints(cost, most)) return;
  const sent = { ...draft, fields: fieldsOf(composerForm()) };
  const reuse = reused ? { do: "reuse-comment", words: reused } : {};
  inTurn(async () => {
    const body = { ...sent.fields, ...sent.change, ...reuse };
    const { problem, seen } = await post("change", body);
    lastDone = "Saved";
    if (!problem) return;
    const change = { ...sent.change, seen: seen ?? sent.change.seen };
    refused.push({ ...sent, change, problem });
    if (!draft) openComposer(refused.shift());
  });
  closeComposer();
}

function saveForReuse() {
  find("#new-saved").checked = true;
  sendComment();
}

if (find("#work")) {
  composerForm().onsubmit = () => sendComment();
  find("#add-comment").onclick = addComment;
  find("#save-for-reuse").onclick = saveForReuse;
  find("#cancel").onclick = cancelComment;
  find("#new-text").oninput = filterSaved;
  // A phone's Back closes it with no key.
  find("#composer").onclose = () => {
    if (draft && !find("#composer").open) cancelComment();
  };
  document.addEventListener("click", ({ target, detail }) => {
    const reused = target.closest("#saved button")?.dataset.words;
    if (detail === 2 && target.matches(".line i")) addComment();
    if (target.matches(".edit")) editComment(target.closest(".note"));
    if (reused) sendComment(reused);
  });
}
