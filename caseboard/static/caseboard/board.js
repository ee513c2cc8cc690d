// What htmx leaves to us: errors in sight, menus that close, and copying.
"use strict";

function showProblem(source, text) {
  const place =
    source.querySelector(":scope > .problem") ||
    source.closest(".card")?.querySelector(":scope > .problem") ||
    document.getElementById("problem");
  place.textContent = text;
  place.scrollIntoView({ block: "nearest" });
}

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
