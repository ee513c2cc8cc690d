// What htmx leaves to us: errors in sight, focus kept, and typing never overwritten.
"use strict";

const FIELDS = "textarea, input:not([type=hidden], [type=checkbox], [type=radio])";
const touched = new Set(); // ids of the cards that should have the focus after their swap
const members = new Map(); // how many others each card stood for, before its swap

function isInUse(area) {
  const typed = [...area.querySelectorAll(FIELDS)].some((field) => field.value !== field.defaultValue);
  return typed || area.querySelector(".again") !== null || (area.contains(document.activeElement) && document.activeElement.matches(`${FIELDS}, select`));
}

function showProblem(source, text) {
  const place =
    source.querySelector(":scope > .problem") ||
    source.closest(".card")?.querySelector(":scope > .problem") ||
    document.getElementById("problem");
  place.textContent = text;
  place.scrollIntoView({ block: "nearest" });
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { target, requestConfig, shouldSwap } = detail;
  if (!shouldSwap || !target.matches(".card, #lanes")) return;
  members.set(target.id, Number(target.dataset.members));
  const isRefresh = requestConfig.verb === "get" && !requestConfig.elt.matches("[data-discards]");
  if (isRefresh && isInUse(target)) {
    detail.shouldSwap = false;
    target.querySelector(".stale")?.removeAttribute("hidden");
  } else if (!isRefresh || target.contains(document.activeElement)) {
    touched.add(target.id);
  }
});

// The card that was just clicked is already fresh; only its household's others are not.
document.addEventListener("htmx:confirm", (event) => {
  const cause = event.detail.triggeringEvent;
  if (cause?.type.startsWith("household-") && event.target.contains(cause.target)) event.preventDefault();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (touched.delete(target.id) && target.matches(".card")) target.focus({ preventScroll: true });
  if (target.dataset.said) document.getElementById("live").textContent = target.dataset.said;
  // A member with another outcome now needs a card of their own.
  if (Number(target.dataset.members) < members.get(target.id)) htmx.trigger(document.body, "board-changed");
});

document.addEventListener("htmx:responseError", ({ target, detail: { xhr } }) => {
  const isPlain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && xhr.status !== 500;
  showProblem(target, isPlain ? xhr.responseText : "Not saved. Something went wrong; try again.");
});

document.addEventListener("htmx:sendError", ({ target, detail }) => {
  const lost = detail.requestConfig.verb === "get" ? "This page may be out of date." : "Not saved.";
  showProblem(target, `${lost} Caseboard does not answer: check that it is running, and try again.`);
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) document.getElementById("problem").textContent = "";
});

// An office's own address is often plain http, where a browser offers no clipboard.
async function copy(button) {
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    return true;
  } catch {
    const box = Object.assign(document.createElement("textarea"), { value: button.dataset.copy, className: "sr-only" });
    button.after(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    button.focus();
    return copied;
  }
}

document.addEventListener("click", async ({ target }) => {
  for (const open of document.querySelectorAll(".drop[open], .do .choice[open]")) {
    if (!open.contains(target)) open.open = false;
  }
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-copy]")) {
    const said = (await copy(target)) ? "Copied" : "Not copied";
    // Only the last says so: it is what she would paste, and it keeps her place.
    for (const other of document.querySelectorAll("[data-copy].copied")) {
      other.classList.remove("copied");
      other.textContent = other.dataset.label;
    }
    target.dataset.label = target.textContent;
    target.classList.add("copied");
    target.textContent = document.getElementById("live").textContent = said;
  }
});

document.querySelector(".error-summary")?.focus();
