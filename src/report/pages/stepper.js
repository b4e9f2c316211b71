// Without a script, every step shows. With one, a test opens on its fault.
for (const test of document.querySelectorAll(".failed-test")) {
  const steps = [...test.querySelectorAll(".step")];
  if (steps.length < 2) continue;
  const part = (/** @type {string} */ name) => test.querySelector(name);
  const last = steps.length - 1;
  let shown = 0;
  const show = (/** @type {number} */ index) => {
    shown = Math.max(0, Math.min(last, index));
    steps.forEach((step, at) => { step.hidden = at !== shown; });
    // A button that is really disabled would lose the keyboard's focus.
    part(".first").ariaDisabled = part(".back").ariaDisabled = shown === 0;
    part(".next").ariaDisabled = shown === last;
    part(".count").textContent = steps[shown].dataset.count;
  };
  part(".first").onclick = () => show(0);
  part(".back").onclick = () => show(shown - 1);
  part(".next").onclick = () => show(shown + 1);
  part("nav").hidden = false;
  show(last);
}

// A box of output opens at its first difference, and a long prompt at the line
// that is typed. A box can be scrolled only once it has been laid out.
const boxesToScroll = new ResizeObserver((entries) => {
  for (const { target: box } of entries) {
    const [spot] = box.querySelector("mark, kbd").getClientRects();
    if (!spot || !box.clientHeight) continue;
    boxesToScroll.unobserve(box);
    const frame = box.getBoundingClientRect();
    box.scrollTop += spot.top - frame.top - box.clientHeight / 2;
    // The starts of the lines stay in view, if there is room for both.
    if (spot.left - frame.left > box.clientWidth * 0.75) {
      box.scrollLeft += spot.left - frame.left - box.clientWidth / 2;
    }
  }
});
for (const box of document.querySelectorAll("pre.compared, pre.typing")) {
  boxesToScroll.observe(box);
}
