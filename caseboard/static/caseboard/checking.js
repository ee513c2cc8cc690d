// Offers the paper's own dates and amounts for a blank or a doubt, and puts the keyboard where it is needed.
"use strict";

const FEW = 3;
const isBesideThePaper = matchMedia("(min-width: 1101px)");
const form = document.getElementById("check");
const groups = [...form.querySelectorAll(".offers")];
const fieldOf = (group) => form.elements[group.dataset.field];
const isShown = (element) => element.offsetParent !== null;
const bare = (text) => Number(text.replace(/[$,\s]/g, "")) || text;

function draw() {
  const { kind, letter } = form.elements;
  const paper = kind.value === "notice" ? `notice:${letter.value}` : kind.value;
  const fields = [...form.querySelectorAll(".value input")].filter(isShown);
  for (const group of groups) {
    const field = fieldOf(group);
    // Once offered, they stay, so that a wrong click is put right by another.
    if (!field.value) group.dataset.wasBlank = "";
    const isWanted = "doubted" in group.dataset || ("wasBlank" in group.dataset && group.dataset.usualIn.split(" ").includes(paper));
    const taken = fields.filter((other) => other !== field).map((other) => bare(other.value));
    const buttons = [...group.querySelectorAll("[value]")];
    const isChosen = (button) => bare(button.value) === bare(field.value);
    const free = buttons.filter((button) => isChosen(button) || !taken.includes(bare(button.value)));
    const isNews = free.some((button) => bare(button.value) !== bare(field.defaultValue));
    group.hidden = !(isWanted && isNews);
    for (const button of buttons) {
      button.hidden = !("unfolded" in group.dataset || isChosen(button) || free.slice(0, FEW).includes(button));
      button.setAttribute("aria-pressed", isChosen(button));
    }
    const more = group.querySelector(".unfold");
    const folded = buttons.filter((button) => button.hidden).length;
    more.hidden = !folded;
    more.textContent = `${folded} more`;
  }
}

// Confirm gets the focus only when nothing asks for her, since Enter would then press it.
function firstThingToDo() {
  const needed = ["kind", "letter", "program", "dated"].map((name) => form.elements[name]);
  const isAsking = (element) => {
    if (element.matches("select, input")) return needed.includes(element) && ["", "?"].includes(element.value);
    if (element.matches(".caution:has(~ .offers:not([hidden]))")) return false;
    return !element.closest(".value")?.querySelector("[data-picked]");
  };
  if (!form.querySelector("[name=household]:checked")) return form.querySelector("[name=household]") ?? document.getElementById("q");
  const asking = [...form.parentElement.querySelectorAll(".banner.bad, .caution, .offers, .value :is(select, input)")];
  return asking.filter(isShown).find(isAsking) ?? document.getElementById("confirm-paper");
}

function moveOn() {
  const next = firstThingToDo();
  if (!next.matches("input, select, button")) next.tabIndex = -1;
  next.focus({ preventScroll: true });
  // On a phone, scrolling would skip the values above it.
  if (isBesideThePaper.matches && !next.matches("#confirm-paper")) next.scrollIntoView({ block: "nearest" });
}

form.addEventListener("input", draw);

form.addEventListener("click", ({ target }) => {
  const button = target.closest(".offers button");
  if (!button) return;
  const group = button.closest(".offers");
  if (button.matches(".unfold")) {
    const first = group.querySelector("[value][hidden]");
    group.dataset.unfolded = "";
    draw();
    first.focus();
    return;
  }
  const field = fieldOf(group);
  field.value = button.value;
  field.dataset.picked = "yes";
  draw();
  document.getElementById("live").textContent = `${field.labels[0].textContent}: ${button.querySelector("b").textContent}`;
  moveOn();
});

// A key that is held down must not confirm the next paper unseen.
form.addEventListener("keydown", (event) => {
  if (event.repeat && (event.key === "Enter" || (event.key === " " && event.target.matches("button")))) event.preventDefault();
});

draw();
if (!form.querySelector(".error-summary")) moveOn();
