
// Sends each click and key to the server, and shows the page that comes back.
const cursor = () => required("#board [tabindex='0']");
const [game, menu] = [required("#game"), required("#menu", HTMLDialogElement)];
const isThinking = () => game.classList.contains("thinking");
const BOARD_KEYS = /^(Arrow.*|Home|End|Page.*|Enter|Backspace|Delete|.)$/;
const STOPPED = "The server has stopped, so that did nothing.";
const HOW_TO_GO_ON = "Your earlier moves are saved. To find the game again, " +
  `run: gridjudge play ${document.body.className} --browser`;

// One request at a time, so that quick keys arrive in order.
let queue = Promise.resolve();

/** @type {(path: string, request: () => RequestInit) => void} */
function post(path, request) {
  queue = queue.then(async () => {
    await exchange(path, request());
    if (isThinking()) await exchange("do", asJson({ do: "computer-move" }));
  }).catch(showStopped);
}

/** @type {(wish: () => object) => void} */
function send(wish) {
  // Another symbol may be chosen while the request waits for its turn.
  const symbol =
    document.querySelector("#symbols :checked")?.getAttribute("value");
  post("do", () => asJson({ symbol, ...wish() }));
}

/** @type {(wish: object) => RequestInit} */
function asJson(wish) {
  const seen = game.dataset.version;
  return {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ seen, ...placeOf(cursor()), ...wish }),
  };
}

/** @type {(cell: HTMLElement) => {row: number, column: number}} */
const placeOf = ({ dataset }) =>
  ({ row: Number(dataset.row), column: Number(dataset.column) });

/** @type {(path: string, request: RequestInit) => Promise<void>} */
async function exchange(path, request) {
  const response = await fetch(path, { method: "POST", ...request });
  const { page, then } = await response.json();
  const wasOnBoard = !document.activeElement?.closest("button, input, dialog");
  patchPage(page);
  fitBoard();
  required("#problem").textContent = then.problem ?? "";
  if (then.do === "open-menu" && !menu.open) menu.showModal();
  if (then.do === "close-menu") menu.close();
  if (then.do === "download") download(then.name, then.text);
  if (wasOnBoard || then.do === "close-menu") focusBoard();
  if (then.do === "nothing" || then.do === "close-menu") reveal(cursor());
  if (then.do === "reveal") {
    reveal(required(`[data-row="${then.row}"][data-column="${then.column}"]`));
  }
}

const focusBoard = () => cursor().focus({ preventScroll: true });

/**
 * A zoomed board moves only if the cell is not wholly in view, or is a hint's,
 * whose reasons lie around it.
 * @type {(cell: HTMLElement) => void}
 */
function reveal(cell) {
  const frame = required("#frame").getBoundingClientRect();
  const { left, right, top, bottom } = cell.getBoundingClientRect();
  const isInView = left >= frame.left && right <= frame.right &&
    top >= frame.top && bottom <= frame.bottom;
  if (!isInView || cell.matches(".hinted")) {
    required("#frame").scrollBy(
      (left + right - frame.left - frame.right) / 2,
      (top + bottom - frame.top - frame.bottom) / 2,
    );
  }
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function fitBoard() {
  for (const name of ["height", "width"]) {
    document.body.style.setProperty(`--${name}`, game.dataset[name] ?? "");
  }
  if (required("#zoom").hidden) document.body.removeAttribute("data-zoomed");
}

function showStopped() {
  const place = required(menu.open ? "#problem" : "#remark");
  const isKept = required("#warning").textContent === "";
  const textContent = isKept ? `${STOPPED} ${HOW_TO_GO_ON}` : STOPPED;
  Object.assign(place, { className: "bad", textContent });
}

/** @type {(name: string, text: string) => void} */
function download(name, text) {
  const href = `data:application/octet-stream,${encodeURIComponent(text)}`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** @type {(event: MouseEvent) => void} */
function onClick(event) {
  const target = targetOf(event);
  const cell = target.closest("[role=gridcell]");
  const key = target.closest("[data-key]")?.getAttribute("data-key");
  const kind = event.type === "click" ? "click" : "other-click";
  // After a mouse or a finger, Space is for the board. A button that was
  // pressed by a key counts no clicks, and keeps the focus.
  const isByPointer = event.detail > 0 || kind === "other-click";
  if (isByPointer && target.closest("button, input")) focusBoard();
  if (cell instanceof HTMLElement) {
    event.preventDefault();
    // Such a click was not meant for the board that the computer leaves.
    if (!isThinking()) send(() => ({ do: kind, ...placeOf(cell) }));
  } else if (kind === "click" && key) {
    send(() => ({ do: "key", key, is_control: false }));
  } else if (kind === "click" && target.id === "zoom") {
    document.body.toggleAttribute("data-zoomed");
    reveal(cursor());
  }
}

/** @type {(event: KeyboardEvent) => void} */
function onKey(event) {
  const [{ key }, is_control] = [event, event.ctrlKey || event.metaKey];
  const target = targetOf(event);
  const isPress = key === " " || key === "Enter";
  const isForControl = isPress && target.closest("button") ||
    /^( |Arrow.*)$/.test(key) && target.closest("#symbols");
  const isOurs = is_control ? /^[zy]$/.test(key) : BOARD_KEYS.test(key);
  if (menu.open || event.altKey || isForControl || !isOurs) return;
  event.preventDefault();
  cursor().focus();
  if (isPress && isThinking()) return;
  send(() => ({ do: "key", key, is_control }));
}

/** @type {(starts: boolean) => void} */
const sendMenu = (starts) => send(() => {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */
    (menu.querySelectorAll("#fields select, #fields input"));
  if (starts) required("#problem").textContent = "One moment…";
  return { do: "menu", values: [...fields].map(({ value }) => value), starts };
});

game.onclick = game.oncontextmenu = onClick;
document.onkeydown = onKey;
required("#fields").onchange = (event) => {
  if (targetOf(event).matches("select")) sendMenu(false);
};
// A box of one line would drop a pasted puzzle's line breaks.
required("#fields").onpaste = (event) => {
  const { target, clipboardData } = event;
  if (!(target instanceof HTMLInputElement && clipboardData)) return;
  const rows = clipboardData.getData("text").replace(/\r?\n$/, "");
  target.setRangeText(rows.replace(/\r?\n/g, "/"),
    target.selectionStart ?? 0, target.selectionEnd ?? 0, "end");
  event.preventDefault();
};
required("#menu form").onsubmit = (event) => {
  event.preventDefault();
  sendMenu(true);
};
required("#cancel").onclick = () => menu.close();
// The second half of a double click would start another game, or answer a
// warning that nobody has read.
menu.addEventListener("click", (event) => {
  if (event.detail < 2 || !targetOf(event).closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
required("#earlier").onclick = (event) => {
  const { file } = targetOf(event).dataset;
  if (file) send(() => ({ do: "earlier", file }));
};
const fileChooser = required("#file", HTMLInputElement);
required("#choose-file").onclick = () => fileChooser.click();
fileChooser.onchange = () => {
  // One byte over the limit is enough to be refused.
  const body = fileChooser.files?.[0]?.slice(0, 2 ** 20 + 1);
  if (body) post("open", () => ({ body }));
  fileChooser.value = "";
};
fitBoard();
cursor().focus(/** @type {FocusOptions} */ ({ focusVisible: false }));
if (isThinking()) send(() => ({ do: "computer-move" }));
