// A card keeps her place: the focus, what it last said, and whatever she has typed.
"use strict";

const FIELDS = "textarea, input:not([type=hidden], [type=checkbox], [type=radio])";
const unsaved = new Map(); // for each card that a click is redrawing, its forms with typing in them
const cardOf = (element) => element.closest(".card");

function hasTyping(area) {
  return [...area.querySelectorAll(FIELDS)].some((field) => field.value !== field.defaultValue);
}

function isInUse(area) {
  const focus = document.activeElement;
  const isFilling = area.contains(focus) && focus.closest(".choice[open], .under, .again, .filters");
  return hasTyping(area) || isFilling || area.querySelector(".again, .hearsay [type=checkbox]:not(:checked)");
}

function close(card) {
  for (const opener of card.querySelectorAll("[aria-expanded]")) opener.setAttribute("aria-expanded", false);
}

function keep(card, forms) {
  const under = card.querySelector(".under");
  for (const form of forms) {
    const fresh = under.querySelector(`.drawer form[action="${form.getAttribute("action")}"]:not(:has([name=choice]))`);
    form.classList.toggle("unsaved", !fresh);
    if (fresh) fresh.replaceWith(form);
    else under.append(form);
    htmx.process(form);
  }
}

// Copies, which htmx has not wired to the card that is going away.
function typedIn(card, but = []) {
  const forms = [...card.querySelectorAll(".under form")].filter((form) => hasTyping(form) && !but.includes(form));
  return forms.map((form) => {
    const copy = form.cloneNode(true);
    [...form.elements].forEach((field, at) => {
      if (field.type === "file") copy.elements[at].files = field.files;
      else if (field.matches("select")) copy.elements[at].value = field.value;
    });
    return copy;
  });
}

document.addEventListener("htmx:confirm", (event) => {
  const card = cardOf(event.target);
  if (event.detail.triggeringEvent?.detail?.drawn && card) event.preventDefault();
  if (card && event.target.getAttribute("aria-expanded") === "true") {
    event.preventDefault();
    const forms = typedIn(card);
    card.querySelector(".under").replaceChildren();
    close(card);
    keep(card, forms);
  }
});

// A note that is typed when an answer or a call's outcome is clicked goes with it.
document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  const noting = cardOf(elt)?.querySelector("form.noting");
  if (!noting || !(formData.has("choice") || elt.closest(".call-panel"))) return;
  formData.set("note", noting.elements.note.value);
  if (noting.elements.reached.checked) formData.set("reached", "on");
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { target, requestConfig, xhr } = detail;
  if (!detail.shouldSwap) return;
  const card = cardOf(target);
  if (target.matches(".card > .body, #lanes")) {
    detail.shouldSwap = !isInUse(target);
    if (!detail.shouldSwap) target.querySelector(".stale")?.removeAttribute("hidden");
    else if (card && target.contains(document.activeElement)) card.focus({ preventScroll: true });
  } else if (target.matches(".card, .card > .under")) {
    const noted = xhr.getResponseHeader("X-Note-Saved") && card.querySelector("form.noting");
    unsaved.set(card.id, typedIn(card, [requestConfig.elt.closest("form"), noted]));
    close(card);
    if (target !== card) requestConfig.elt.setAttribute("aria-expanded", true);
  }
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.matches("#counts")) {
    for (const link of target.querySelectorAll("[data-lane]")) {
      const count = document.querySelector(`.lane#${link.dataset.lane} .count`);
      if (count) count.textContent = link.firstChild.textContent;
    }
  }
  const card = cardOf(target);
  if (!card || !unsaved.has(card.id)) return;
  keep(card, unsaved.get(card.id));
  unsaved.delete(card.id);
  if (target !== card) return target.scrollIntoView({ block: "nearest" });
  card.focus({ preventScroll: true });
  if (card.dataset.said) document.getElementById("live").textContent = card.dataset.said;
});

// The second half of a double click would land on whichever button the first half put there.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest(".card button")) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== " " || !event.target.matches("a[role=button]")) return;
  event.preventDefault();
  event.target.click();
});
