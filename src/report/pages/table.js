// Sorts and filters the students. The view is kept in the history's entry, so
// that going back to the page finds it as it was left.
{
  const find = (/** @type {string} */ name) => document.querySelector(name);
  const rows = [...find("#table tbody").rows];
  const headings = [...find("#table thead tr").cells];
  const boxes = ["#filter", "#status", "#criterion"].map(find);
  const collator = new Intl.Collator(undefined, { numeric: true });
  const FIRST_VIEW = { values: ["", "", ""], column: 0, sign: 1 };
  let view = FIRST_VIEW;

  /** So that `vaino` finds Väinö. */
  const plain = (/** @type {string} */ text) =>
    text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  const filter = () => {
    const [typed, status, criterion] = view.values;
    const words = plain(typed).split(/\s+/);
    for (const row of rows) {
      const text = plain(`${row.textContent} ${row.dataset.causes}`);
      const criteria = row.dataset.criteria.split("\n");
      row.hidden = !words.every(word => text.includes(word))
        || (status !== "" && row.dataset.status !== status)
        || (criterion !== "" && !criteria.includes(criterion));
    }
    const shown = rows.filter(row => !row.hidden).length;
    find("#shown").textContent = `${shown} of ${rows.length}`;
  };

  const sort = () => {
    const heading = headings[view.column];
    headings.forEach(other => other.removeAttribute("aria-sort"));
    heading.ariaSort = view.sign > 0 ? "ascending" : "descending";
    const text = (/** @type {HTMLTableRowElement} */ row) =>
      row.cells[view.column].textContent.trim();
    // A blank grade comes before a zero.
    const sorted = rows.toSorted((one, other) => view.sign
      * (heading.classList.contains("number")
        ? Number(text(one) || -1) - Number(text(other) || -1)
        : collator.compare(text(one), text(other))));
    find("#table tbody").append(...sorted);
  };

  const remember = () => history.replaceState({ ...history.state, view }, "");
  const restore = () => {
    view = history.state?.view ?? FIRST_VIEW;
    boxes.forEach((box, at) => { box.value = view.values[at]; });
    filter();
    sort();
  };

  boxes.forEach(box => box.oninput = box.onchange = () => {
    view = { ...view, values: boxes.map(it => it.value) };
    filter();
    remember();
  });
  headings.forEach((heading, column) => heading.onclick = () => {
    view = { ...view, column, sign: column === view.column ? -view.sign : 1 };
    sort();
    remember();
  });
  find("#filters").hidden = false;
  restore();
  // A link within the page makes a new entry.
  addEventListener("hashchange", remember);
}
