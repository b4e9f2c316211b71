/* exported isChanged, hasGoodPoints */
// Sends each form to the server, and then brings the page up to date. Nothing
// is shown as saved before the server has it on the disk.

const find = (/** @type {string} */ name) => document.querySelector(name);
const findAll = (/** @type {string} */ name) =>
  [...document.querySelectorAll(name)];

const STOPPED = "Not saved: the server does not answer, or has been started "
  + "again. What you typed is still here. Copy it to the page at the URL that "
  + "gridjudge mark prints.";

/** Changes go one at a time, in the order in which they were made. */
let lastTask = /** @type {Promise<unknown>} */ (Promise.resolve());
let tasks = 0;
/** What to say once nothing is left to save. */
let lastDone = "";
/** A form that is moved loses the focus, but has not been left. */
let isRefreshing = false;

/** What the server last sent for each part of the page. */
const served =
  new Map(findAll("[data-live]").map(part => [part.id, part.outerHTML]));

/** @returns {Record<string, string | boolean>} */
function fieldsOf(/** @type {HTMLFormElement} */ form) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.elements]);
  return Object.fromEntries(fields.filter(field => field.name).map(field =>
    [field.name, field.type === "checkbox" ? field.checked : field.value]));
}

/** The form of the field that an event happened to. */
const formOf = (/** @type {Event} */ event) => targetOf(event).closest("form");

function isChanged(/** @type {HTMLFormElement} */ form) {
  return form.classList.contains("changed");
}

/** @returns {Promise<boolean>} Whether it was saved. */
function save(/** @type {HTMLFormElement} */ form) {
  const fields = fieldsOf(form);
  const change = JSON.parse(form.dataset.fixed ?? "{}");
  form.dataset.sent = JSON.stringify(fields);
  return inTurn(async () => {
    // An earlier save of the same form has given it a new token by now.
    const body = { ...fields, seen: form.dataset.seen, ...change };
    const answer = await post(form.getAttribute("action") ?? "", body);
    if (typeof answer.seen === "string") form.dataset.seen = answer.seen;
    showProblem(form, answer.problem ?? "");
    if (answer.problem) return false;
    if (JSON.stringify(fieldsOf(form)) === JSON.stringify(fields)) {
      form.classList.remove("changed");
    }
    lastDone = form.dataset.done ?? "Saved";
    return true;
  });
}

/**
 * The last task in the line also brings the page up to date.
 * @template T @returns {Promise<T>}
 */
function inTurn(/** @type {() => Promise<T>} */ task) {
  tasks += 1;
  showStatus();
  const result = lastTask.then(task).finally(async () => {
    if (tasks === 1) await refresh().catch(() => {});
    tasks -= 1;
    showStatus();
  });
  lastTask = result.catch(() => {});
  return result;
}

/** @returns {Promise<{seen?: string, problem?: string}>} */
async function post(/** @type {string} */ path, /** @type {object} */ body) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    return await response.json();
  } catch {
    return { problem: STOPPED };
  }
}

/** One change that failed outweighs any number that were saved after it. */
function showStatus() {
  const [status, look] =
    find(".changed .problem:not(:empty), #alarm:not(:empty)")
      ? ["Not all saved", "fail"]
      : tasks > 0 ? ["Saving…", "review"]
      : find(".changed") ? ["Not saved yet", "review"]
      : [lastDone, "pass"];
  required("#saving").textContent = status;
  required("#saving").className = look;
}

/** The alarm is for forms with no room, and stays until its own is saved. */
function showProblem(/** @type {HTMLFormElement} */ form,
  /** @type {string} */ problem) {
  /** @type {HTMLElement} */
  const place = form.querySelector(".problem") ?? required("#alarm");
  if (!problem && (place.dataset.form ?? form.id) !== form.id) return;
  place.dataset.form = form.id;
  place.textContent = problem.replaceAll("`", '"');
  if (problem) place.scrollIntoView({ block: "nearest" });
  if (problem && place.id !== "alarm" && form.matches(".verdict, .words")) {
    form.classList.add("changed");
  }
  showStatus();
}

function pointsIn(/** @type {HTMLInputElement} */ field) {
  return Number(field.value.replace(/^[-−]/, "").replace(",", "."));
}

/** The server checks too, but by then the typing has gone on. */
function hasGoodPoints(/** @type {HTMLInputElement | undefined} */ field,
  /** @type {string | undefined} */ most) {
  const points = field ? pointsIn(field) : 0;
  if (!field?.form || points >= 0 && points <= Number(most)) return true;
  const { criterion } = field.form;
  const lacksCriterion = criterion?.value === "" && points > 0;
  showProblem(field.form, lacksCriterion
    ? "To give it a cost, choose the criterion to take that from."
    : `Write the points to take off, from 0 to ${most}.`);
  (lacksCriterion ? criterion : field).focus();
  return false;
}

/** True once for each change to a part, when nothing unsaved is in it. */
function takeNews(/** @type {Element} */ old, /** @type {Element} */ fresh) {
  if (served.get(old.id) === fresh.outerHTML) return false;
  if (old.querySelector(".changed")) return false;
  served.set(old.id, fresh.outerHTML);
  return true;
}

async function refresh() {
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const html = await response.text();
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const { selectionStart, selectionEnd } = focused;
  isRefreshing = true;
  arrangeCards(patchPage(html, takeNews));
  const again = focused === document.activeElement ? null
    : /** @type {HTMLInputElement?} */ (document.getElementById(focused.id));
  again?.focus({ preventScroll: true });
  again?.closest(".criterion")?.scrollIntoView({ block: "nearest" });
  if (typeof selectionStart === "number") {
    again?.setSelectionRange(selectionStart, selectionEnd);
  }
  isRefreshing = false;
  document.dispatchEvent(new Event("refreshed"));
}

/** A mark may open other criteria, which then move up among those that wait. */
function arrangeCards(/** @type {Document} */ page) {
  let previous;
  for (const fresh of page.querySelectorAll("#rubric > *")) {
    const own = document.getElementById(fresh.id);
    if (!own) continue;
    for (const name of ["data-is-awaited", "data-is-behind-gate"]) {
      own.toggleAttribute(name, fresh.hasAttribute(name));
    }
    own.classList.toggle("quiet", fresh.classList.contains("quiet"));
    if (previous && previous.nextElementSibling !== own) previous.after(own);
    previous = own;
  }
}

/** Saves a mark that was typed and left, unless it has been tried as it is. */
function saveIfNew(/** @type {HTMLFormElement | null} */ form) {
  if (form?.matches(".verdict.changed")
    && form.dataset.sent !== JSON.stringify(fieldsOf(form))) save(form);
}

/** Leaves the page once all is saved. The browser asks if something is not. */
async function leaveFor(/** @type {string} */ url) {
  [...document.forms].forEach(saveIfNew);
  await lastTask;
  location.assign(url);
}

document.addEventListener("input", event => {
  const form = formOf(event);
  if (!form?.matches(".verdict, .words")) return;
  form.classList.add("changed");
  showStatus();
});

document.addEventListener("submit", async event => {
  const form = formOf(event);
  if (!form || form.method === "dialog") return;
  event.preventDefault();
  if (form.closest("#composer")) return;
  if (await save(form) && form.dataset.then === "reload") {
    await lastTask;
    location.reload();
  }
});

document.addEventListener("focusout", event => {
  const form = formOf(event);
  const next = /** @type {Node?} */ (event.relatedTarget);
  if (!isRefreshing && !form?.contains(next)) saveIfNew(form);
});

document.addEventListener("click", event => {
  /** @type {HTMLAnchorElement?} */
  const link = targetOf(event).closest("a[href]:not([href^='#'])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  leaveFor(link.href);
});

addEventListener("beforeunload", event => {
  if (tasks > 0 || find(".changed")) event.preventDefault();
});

// Another tab may have changed the marks meanwhile.
const catchUp = () => { lastTask = lastTask.then(refresh).catch(() => {}); };
addEventListener("focus", catchUp);
addEventListener("pageshow", event => event.persisted && catchUp());
required("#alarm").onclick = () => {
  required("#alarm").textContent = "";
  lastDone = "";
  showStatus();
};
