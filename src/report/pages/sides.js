// Lays two solutions side by side. A block has the same colour and number on
// both sides, and a click on one brings up the other.
const BLOCK_COLOURS = 6;

/** @type {(tag: string, text?: string) => HTMLElement} */
const element = (tag, text = "") =>
  Object.assign(document.createElement(tag), { textContent: text });

/**
 * Each place is a block's file, first line and last line.
 * @type {(work: HTMLTemplateElement, places: number[][]) => HTMLElement}
 */
function layOutSide(work, places) {
  const [side, code] = [element("div"), element("pre")];
  [...work.content.children].forEach((file, fileAt) => {
    code.append(element("b", `${file.title}\n`));
    let mark = null;
    file.textContent.split("\n").forEach((text, at) => {
      const holds = ([own, first, last]) =>
        own === fileAt && first <= at + 1 && at + 1 <= last;
      // Of two blocks that hold the line, the inner one shows.
      const [inner] = places.filter(holds)
        .sort((one, other) => one[2] - one[1] - (other[2] - other[1]));
      const block = places.indexOf(inner);
      if (block < 0) mark = null;
      else if (mark?.dataset.block !== `${block + 1}`) {
        mark = code.appendChild(element("mark"));
        mark.className = `colour-${block % BLOCK_COLOURS}`;
        mark.dataset.block = block + 1;
        mark.tabIndex = 0;
      }
      const number = element("i", `${at + 1} `.padStart(5));
      (mark ?? code).append(number, `${text}\n`);
    });
  });
  side.append(element("h4", work.dataset.label), code);
  return side;
}

/** @type {(sides: HTMLElement, chosen: HTMLElement) => void} */
function showTwin(sides, chosen) {
  for (const mark of sides.querySelectorAll("mark")) {
    const isSame = mark.dataset.block === chosen.dataset.block;
    mark.classList.toggle("chosen", isSame);
  }
  const own = chosen.parentElement;
  const other = [...sides.querySelectorAll("pre")].find((it) => it !== own);
  const twin = other.querySelector(".chosen");
  const height = Math.max(0, chosen.offsetTop - own.scrollTop);
  if (twin) other.scrollTop = twin.offsetTop - height;
}

/** @type {(sides: HTMLElement | null) => void} */
function layOutPair(sides) {
  if (!sides || sides.firstChild) return;
  const blocks = JSON.parse(sides.dataset.blocks);
  sides.dataset.works.split(" ").forEach((number, at) => {
    const work = document.getElementById(`work-${number}`);
    sides.append(layOutSide(work, blocks.map((block) => block[at])));
  });
  sides.onclick = sides.onkeydown = (event) => {
    const mark = event.target.closest("mark");
    if (mark && [undefined, "Enter"].includes(event.key)) showTwin(sides, mark);
  };
}

function openLinked() {
  const linked = document.getElementById(location.hash.slice(1));
  for (let it = linked; it; it = it.parentElement.closest("details")) {
    it.open = true;
  }
  linked?.scrollIntoView();
}

// A pair that starts open may have had its `toggle` before this script ran.
document.querySelectorAll("main > .sides, details[open] > .sides")
  .forEach(layOutPair);
document.addEventListener("toggle", ({ target }) => {
  if (target.open) layOutPair(target.querySelector(":scope > .sides"));
}, true);
if (document.querySelector("details.pair")) {
  addEventListener("hashchange", openLinked);
  openLinked();
}
