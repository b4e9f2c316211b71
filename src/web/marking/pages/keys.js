
// The keys, and the way through a submission's criteria.

const cards = () => findAll(".criterion");
const currentCard = () => find(".criterion.current");

function makeCurrent(/** @type {HTMLElement} */ card) {
  cards().forEach(it => it.classList.toggle("current", it === card));
}

function goToCard(/** @type {HTMLElement | undefined} */ card) {
  if (!card) return;
  makeCurrent(card);
  chosen.isLatest = false;
  const field = card.querySelector("input, textarea");
  field.focus({ preventScroll: true });
  if (field.matches("input")) field.select();
  card.scrollIntoView({ block: "nearest" });
}

/** The comment on the whole is passed over, since it would take the letters. */
function stepCards(/** @type {number} */ step) {
  const all = cards().filter(it => it.dataset.id || it === currentCard());
  goToCard(all[all.indexOf(currentCard()) + step]);
}

/**
 * The criteria that a gate opens, if it has been eased. The server would tell,
 * but the next keys must not wait for that.
 */
function openedBy(/** @type {HTMLElement} */ card) {
  const points = card.querySelector("[name=deduction]");
  const isEased = "isGate" in card.dataset && points.value.trim() !== ""
    && pointsIn(points) < Number(points.dataset.most);
  return isEased ? findAll(".criterion[data-is-behind-gate]") : [];
}

/** To what still waits on this page, or else to the way out. */
function goOn() {
  const all = cards();
  const only = find("#rubric").dataset.criterion;
  const opened = openedBy(currentCard());
  for (const { dataset } of opened) {
    dataset.isAwaited = "";
    delete dataset.isBehindGate;
  }
  const next = opened[0] ?? all.slice(all.indexOf(currentCard()) + 1).find(it =>
    "isAwaited" in it.dataset && (!only || it.dataset.id === only));
  if (next) goToCard(next);
  else find("#onward").focus();
}

function stepHints(/** @type {number} */ step) {
  const all = [...currentCard()?.querySelectorAll(".hint") ?? []];
  const at = all.findIndex(it => it.dataset.key === chosen.hint);
  const hint = all.at((at < 0 ? Math.min(step, 0) : at + step) % all.length);
  if (!hint) return;
  chosen.hint = hint.dataset.key;
  if (hint.dataset.line) choose(hint.dataset.line, false, chosen.hint);
  showChosen();
}

function toggleHint() {
  const here = `L${chosen.file}-${chosen.line}`;
  const hint = find(".hint.chosen")
    ?? findAll(".note.hint").find(it => it.dataset.line === here);
  hint?.querySelector("form")?.requestSubmit();
}

/**
 * Typing goes on at once, and is never called back: keys that were meant for
 * the next criterion would land in this one.
 */
function enterMark(/** @type {HTMLFormElement} */ form) {
  const { deduction, comment } = form.elements;
  const lacksReason = ("needsReason" in form.dataset || hasLostReason(form))
    && deduction?.value.trim() && comment.value.trim() === "";
  if (!hasGoodPoints(deduction, deduction?.dataset.most)) return;
  if (lacksReason) {
    showProblem(form, "Give the reason too. The student will read it.");
    comment.focus();
    return;
  }
  if (isChanged(form) || "isDisputed" in form.dataset) save(form);
  if (form.closest(".criterion")) goOn();
}

const follow = (/** @type {string} */ name) => () => find(name)?.click();

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const KEYS = {
  "?": () => find("#keys").showModal(),
  n: follow("#next"),
  p: follow("#previous"),
  q: follow("#to-queue"),
  a: () => chooseSide(0),
  b: () => chooseSide(1),
  ...find("#work") && {
    v: follow("#preview"),
    s: follow(".similar"),
    j: () => stepCards(1),
    k: () => stepCards(-1),
    w: () => goToCard(find("#whole")),
    h: () => stepHints(1),
    H: () => stepHints(-1),
    x: toggleHint,
    f: nextFile,
    c: addComment,
    e: () => editComment(commentHere()),
    R: () => commentHere()?.querySelector(".remove").requestSubmit(),
    u: () => (tasks > 0 || find("#undo-button"))
      && find("#undo").requestSubmit(),
    ArrowDown: event => moveBy(1, event.shiftKey),
    ArrowUp: event => moveBy(-1, event.shiftKey),
    PageDown: event => moveBy(25, event.shiftKey),
    PageUp: event => moveBy(-25, event.shiftKey),
  },
};

/** @returns {((event: KeyboardEvent) => void) | undefined} */
function actionOf(/** @type {KeyboardEvent} */ event) {
  const { target, key } = event;
  const isField = target.matches("input, textarea, select");
  if (key === "Enter" && isField && !event.shiftKey) {
    if (target.form.matches(".verdict")) return () => enterMark(target.form);
    const isForReuse = target.closest("#composer")
      && (event.ctrlKey || event.metaKey);
    return isForReuse ? saveForReuse : () => target.form.requestSubmit();
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (target.closest("#composer")) {
    if (key === "Escape") return cancelComment;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    const isAtEnd = target.id === "new-text" && step === 1
      && target.selectionStart === target.value.length;
    const isInList = step && target.matches("#saved button");
    return isAtEnd || isInList ? () => moveInComposer(step) : undefined;
  }
  if (key === "Escape" && target.matches(".verdict textarea")) {
    return () => (target.form.elements.deduction ?? find("#onward")).focus();
  }
  const takesLetters = target.matches("textarea, select, dialog, dialog *");
  return takesLetters ? undefined : KEYS[key];
}

document.addEventListener("keydown", event => {
  const action = event.isComposing ? undefined : actionOf(event);
  if (!action) return;
  event.preventDefault();
  action(event);
});

find("#show-keys").onclick = KEYS["?"];

if (find("#rubric")) {
  const note = (/** @type {Event} */ { target }) => {
    const card = target.closest(".criterion");
    if (card) makeCurrent(card);
  };
  find("#rubric").addEventListener("focusin", note);
  find("#rubric").addEventListener("click", note);
  const only = find("#rubric").dataset.criterion;
  // The list of disputes leads to a criterion, a line or a comment.
  // No card has the anchor as its id, or the browser would take the focus away.
  const anchor = CSS.escape(decodeURIComponent(location.hash.slice(1)));
  const comment = find(`.note[data-anchor="${anchor}"]`)?.dataset;
  const line = comment ? lineAt(comment.file, comment.line)
    : find(`.line[id="${anchor}"]`);
  const first = find(`.criterion[data-anchor="${anchor}"]`)
    ?? cards().find(it =>
      only ? it.dataset.id === only : "isAwaited" in it.dataset);
  // On a phone, focus would bring up the keyboard over the page.
  if (!matchMedia("(pointer: coarse)").matches) {
    goToCard(first ?? cards().find(it => it.dataset.id));
  }
  if (line) choose(line.id);
}
