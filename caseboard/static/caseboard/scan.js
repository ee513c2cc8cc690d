// Keys for a scan's pages, and her place kept when they are drawn again.
"use strict";

const KEYS = { c: ["cut"], j: ["join"], t: ["turn"], d: ["drop", "keep"] };
const STEPS = { ArrowLeft: [-1, false], ArrowRight: [1, false], ArrowUp: [-1, true], ArrowDown: [1, true] };
const enlarged = document.getElementById("enlarged");
let place = null; // id of the thumbnail whose page had the focus

function beside(leaf, step, byRow) {
  const leaves = [...document.querySelectorAll(".leaf")];
  if (!byRow) return leaves[leaves.indexOf(leaf) + step];
  const from = leaf.getBoundingClientRect();
  const away = (other) => {
    const { top, left } = other.getBoundingClientRect();
    return [Math.round(((top - from.top) * step) / from.height), Math.abs(left - from.left)];
  };
  const further = leaves.filter((other) => away(other)[0] > 0);
  return further.sort((a, b) => away(a)[0] - away(b)[0] || away(a)[1] - away(b)[1])[0];
}

document.addEventListener("click", (event) => {
  const thumb = event.target.closest(".thumb");
  if (thumb) {
    event.preventDefault();
    enlarged.querySelector("img")?.remove();
    enlarged.append(Object.assign(new Image(), { src: thumb.href, alt: `Page ${thumb.textContent.trim()}` }));
    enlarged.showModal();
    enlarged.scrollTop = 0;
  } else if (enlarged.contains(event.target)) enlarged.close();
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || enlarged.open) return;
  const leaf = event.target.closest(".leaf");
  const step = STEPS[event.key];
  if (step && (leaf || event.key === "ArrowRight")) {
    beside(leaf, ...step)?.querySelector(".thumb").focus();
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
