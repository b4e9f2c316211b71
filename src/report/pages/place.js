// Going back to a page finds the keyboard on the link that it left by, and the
// same parts open. Both are kept in the history's entry.
{
  const all = (/** @type {string} */ name) =>
    [...document.querySelectorAll(name)];

  document.addEventListener("click", ({ target }) => {
    const link = all("a").indexOf(target.closest("a"));
    if (link < 0) return;
    const open = all("details").map((part) => part.open);
    history.replaceState({ ...history.state, place: { link, open } }, "");
  });

  const restore = () => {
    const place = history.state?.place;
    if (!place) return;
    all("details").forEach((part, at) => { part.open = place.open[at]; });
    all("a")[place.link]?.focus();
  };
  addEventListener("pageshow", restore);
  // The browser moves the focus to an address's `#part` after this event.
  addEventListener("popstate", () => setTimeout(restore));
}
