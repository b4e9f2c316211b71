
// Choosing between two marks that disagree.

/** @returns {HTMLFormElement[]} */
function sidesIn(/** @type {Element | null | undefined} */ part) {
  return [...part?.querySelector(".rivals")?.querySelectorAll(".side") ?? []];
}

/** The part that the keys choose in: the one that was gone to last. */
function pointedPart() {
  const focused = document.activeElement.closest(".criterion, .cause");
  const parts = [focused, commentHere(), find(".cause:target")];
  if (chosen.isLatest) parts.unshift(commentHere());
  return parts.find(part => sidesIn(part).length > 0);
}

function showPointed() {
  const pointed = pointedPart()?.querySelector(".rivals");
  findAll(".rivals")
    .forEach(rivals => rivals.classList.toggle("pointed", rivals === pointed));
}

function chooseSide(/** @type {number} */ index) {
  const part = pointedPart();
  const side = sidesIn(part)[index];
  side?.requestSubmit();
  if (side && part.matches(".criterion")) goOn();
}

/**
 * A reason goes only with the points that it was given for. What the person
 * has written themselves is left alone.
 */
function followPoints(/** @type {HTMLFormElement} */ form) {
  const { deduction, comment } = form.elements;
  const sides = sidesIn(form.parentElement).map(side => side.dataset);
  const isTheirs = sides.some(side => side.text === comment.value);
  if (comment.value !== "" && !isTheirs) return;
  const alike = sides.filter(side => side.cost !== ""
    && deduction.value !== "" && Number(side.cost) === pointsIn(deduction));
  if (alike.some(side => side.text === comment.value)) return;
  comment.value = alike[0]?.text ?? "";
}

/** Points that neither side gave have no reason yet, where both had one. */
function hasLostReason(/** @type {HTMLFormElement} */ form) {
  const sides = sidesIn(form.parentElement);
  return sides.length > 0 && sides.every(side => side.dataset.text !== "");
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-is-disputed] [name=deduction]")) {
    followPoints(target.form);
  }
});

// What was typed beside the sides gives way to the one that is chosen.
document.addEventListener("submit", ({ target }) => {
  if (!target.matches(".side")) return;
  target.closest("[data-live]").querySelector(".changed")?.classList
    .remove("changed");
});

for (const kind of ["keyup", "click", "focusin", "refreshed"]) {
  document.addEventListener(kind, showPointed);
}
addEventListener("load", showPointed);
