
// Sends each form to the server, and then brings the page up to date. Nothing
// is shown as saved before the server has it on the disk.

const find = (/** @type {string} */ name) => document.querySelector(name);
const findAll = (/** @type {string} */ name) =>
  [...document.querySelectorAll(name)];

const STOPPED = "Not saved: the server does not answer, or has been started "
  + "again. What you typed is still here. Copy it to the page at the URL that "
  + "gridjudge mark prints.";

/** Changes go one at a time, in the order in which they were made. */
let lastTask = Promise.resolve();
let tasks = 0;

/** What the server last sent for each part of the page. */
const served = new Map(findAll("[data-live]").map(it => [it.id, it.outerHTML]));

/** @returns {Record<string, string | boolean>} */
function fieldsOf(/** @type {HTMLFormElement} */ form) {
  const named = [...form.elements].filter(it => it.name);
  return Object.fromEntries(named.map(it =>
    [it.name, it.type === "checkbox" ? it.checked : it.value]));
}

function isChanged(/** @type {HTMLFormElement} */ form) {
  return form.classList.contains("changed");
}

/** @returns {Promise<boolean>} Whether it was saved. */
function save(/** @type {HTMLFormElement} */ form,
  /** @type {object} */ change = JSON.parse(form.dataset.fixed)) {
  const fields = fieldsOf(form);
  form.dataset.sent = JSON.stringify(fields);
  return inTurn(async () => {
    // An earlier save of the same form has given it a new token by now.
    const body = { ...fields, seen: form.dataset.seen, ...change };
    const answer = await post(form.getAttribute("action"), body);
    if (typeof answer.seen === "string") form.dataset.seen = answer.seen;
    showProblem(form, answer.problem ?? "");
    if (answer.problem) return false;
    if (JSON.stringify(fieldsOf(form)) === JSON.stringify(fields)) {
      form.classList.remove("changed");
    }
    if (tasks === 1) await refresh();
    showStatus(form.dataset.done ?? "Saved");
    return true;
  });
}

/** @template T @returns {Promise<T>} */
function inTurn(/** @type {() => Promise<T>} */ task) {
  tasks += 1;
  showStatus("Saving…");
  const result = lastTask.then(task).finally(() => { tasks -= 1; });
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
function showStatus(/** @type {string} */ status) {
  const hasFailed = Boolean(find(".changed .problem:not(:empty)"));
  find("#saving").textContent = hasFailed ? "Not all saved" : status;
  find("#saving").className = hasFailed ? "fail" : "pass";
}

function showProblem(/** @type {HTMLFormElement} */ form,
  /** @type {string} */ problem) {
  const place = form.querySelector(".problem") ?? find("#alarm");
  find("#alarm").textContent = "";
  place.textContent = problem.replaceAll("`", '"');
  if (problem) place.scrollIntoView({ block: "nearest" });
  if (problem) showStatus("");
}

/** The server checks too, but by then the typing has gone on. */
function hasGoodPoints(/** @type {HTMLInputElement | undefined} */ field,
  /** @type {string | undefined} */ most) {
  const points = Number(field?.value.replace(/^[-−]/, "").replace(",", "."));
  if (!field || points >= 0 && points <= Number(most)) return true;
  showProblem(field.form, most === "0" && field.form.matches(".words")
    ? "To give it a cost, choose the criterion to take that from."
    : `Write the points to take off, from 0 to ${most}.`);
  field.focus();
  return false;
}

/** Replaces the parts that differ, unless something unsaved is in them. */
async function refresh() {
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser()
    .parseFromString(await response.text(), "text/html");
  const focused = document.activeElement;
  const { selectionStart, selectionEnd } = focused;
  for (const part of page.querySelectorAll("[data-live]")) {
    const old = document.getElementById(part.id);
    if (!old || served.get(part.id) === part.outerHTML) continue;
    if (old.querySelector(".changed")) continue;
    served.set(part.id, part.outerHTML);
    old.replaceWith(part);
  }
  for (const card of page.querySelectorAll(".criterion")) {
    document.getElementById(card.id)
      ?.toggleAttribute("data-is-awaited", "isAwaited" in card.dataset);
  }
  const again = !focused.isConnected && document.getElementById(focused.id);
  if (again) again.focus({ preventScroll: true });
  if (again && typeof selectionStart === "number") {
    again.setSelectionRange(selectionStart, selectionEnd);
  }
  document.dispatchEvent(new Event("refreshed"));
}

/** Saves a mark that was typed and left, unless it has been tried as it is. */
function saveIfNew(/** @type {HTMLFormElement | null} */ form) {
  if (form?.matches(".verdict.changed")
    && form.dataset.sent !== JSON.stringify(fieldsOf(form))) save(form);
}

/** Leaves the page once all is saved. The browser asks if something is not. */
async function leaveFor(/** @type {string} */ url) {
  findAll(".verdict").forEach(saveIfNew);
  await lastTask;
  location.assign(url);
}

document.addEventListener("input", ({ target }) => {
  if (!target.form?.matches(".verdict, .words")) return;
  target.form.classList.add("changed");
  showStatus("");
});

document.addEventListener("submit", async event => {
  const form = event.target;
  if (form.method === "dialog") return;
  event.preventDefault();
  if (form.closest("#composer")) return;
  if (await save(form) && form.dataset.then === "reload") {
    await lastTask;
    location.reload();
  }
});

document.addEventListener("focusout", ({ target, relatedTarget }) => {
  if (!target.form?.contains(relatedTarget)) saveIfNew(target.form);
});

document.addEventListener("click", event => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  leaveFor(link.href);
});

addEventListener("beforeunload", event => {
  if (tasks > 0 || find(".changed")) event.preventDefault();
});

// Another tab, or a spreadsheet, may have changed the marks meanwhile.
addEventListener("focus", () => tasks === 0 && refresh());
addEventListener("pageshow", event => event.persisted && refresh());
