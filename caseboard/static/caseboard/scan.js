// Keys for a scan's pages, and her place kept when they are drawn again.
"use strict";

const KEYS = { c: ["cut"], j: ["join"], t: ["turn"], d: ["drop", "keep"] };
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
let place = null; // id of the thumbnail whose page had the focus

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const leaf = event.target.closest(".leaf");
  const step = STEPS[event.key];
  if (step && (leaf || event.key === "ArrowRight")) {
    const leaves = [...document.querySelectorAll(".leaf")];
    leaves[leaves.indexOf(leaf) + step]?.querySelector(".thumb").focus();
    event.preventDefault();
  }
  if (event.repeat) return;
  for (const act of KEYS[event.key.toLowerCase()] ?? []) leaf?.querySelector(`[data-act=${act}]`)?.click();
});

document.addEventListener("htmx:beforeSwap", () => {
  place = document.activeElement.closest(".leaf")?.querySelector(".thumb").id;
});

// Cut becomes Join, and Drop becomes Keep: the button that was pressed is gone.
document.addEventListener("htmx:afterSettle", () => {
  if (place && document.activeElement === document.body) document.getElementById(place)?.focus();
});
