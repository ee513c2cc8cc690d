// A form is sent once: not twice by a double click, and not lost while an import is being saved.
"use strict";

const DOUBLE_CLICK = 1500; // milliseconds
const AGAIN_IN = 2000;
const sentAt = new WeakMap();

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  const question = event.target.dataset.confirm;
  const isRepeat = performance.now() - sentAt.get(event.target) < DOUBLE_CLICK;
  if (isRepeat || (question && !confirm(question))) event.preventDefault();
  else sentAt.set(event.target, performance.now());
});

const held = document.querySelector("form[data-held]");
if (held) setTimeout(() => held.requestSubmit(), AGAIN_IN);

// Clicks that are held, oldest first. Each keeps its own values, since its card may be redrawn.
const waiting = new Map();
let resending = null;

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  const { elt, target, path, formData, headers } = requestConfig;
  const key = headers["X-Held"] ? resending : `${path}?${new URLSearchParams(formData)}`;
  const [swap, select] = ["hx-swap", "hx-select"].map((name) => elt.getAttribute(name));
  if (xhr.status !== 503 || xhr.getResponseHeader("Retry-After") === null) waiting.delete(key);
  else if (!waiting.has(key)) waiting.set(key, { path, id: target.id, values: formData, swap, select });
});

setInterval(() => {
  if (resending || !waiting.size) return;
  const [[key, { path, id, ...request }]] = waiting;
  const place = document.getElementById(id);
  const target = place ?? document.getElementById("main");
  // Sent as the card's own request, it would give way to her next click, and be lost.
  const source = target.querySelector(":scope > .problem[hx-sync]") ?? target;
  const how = { ...request, source, target, headers: { "X-Held": "again" } };
  resending = key;
  htmx.ajax("post", path, place ? how : { ...how, swap: "none" }).finally(() => (resending = null));
}, AGAIN_IN);

addEventListener("beforeunload", (event) => {
  if (waiting.size) event.preventDefault();
});
