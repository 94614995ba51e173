// Makes a button rest, dimmed, while a tap on it could do something other than what the person saw.

import { formsOf } from "./changes.js";

const MOMENT_MS = 600;
const BUTTONS = "form[method=post] button:not([type=button], [aria-hidden])";

const restsUntil = new WeakMap();
let waiting = []; // the requests that are not answered yet

/** What a press would send, but for what the person chose and what is new in every drawing of the page. */
function meaningOf(button) {
  const hidden = [...button.form.querySelectorAll("[type=hidden]:not([name=_once], [name=_back], [name$='.seen'])")];
  const sent = hidden.map((it) => it.value.replace(/"drawn":"[^"]*"/, ""));
  return JSON.stringify([button.form.getAttribute("action"), button.textContent, button.value, sent]);
}

function inView() {
  const placed = [...document.querySelectorAll(BUTTONS)].map((button) => ({ button, box: button.getBoundingClientRect() }));
  const seen = placed.filter(({ box }) => box.width && box.bottom > 0 && box.top < innerHeight);
  return seen.map((it) => ({ ...it, meaning: meaningOf(it.button), until: restsUntil.get(it.button) ?? 0 }));
}

const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** Change the page. A button that then stands where another meaning stood rests for a moment. */
export function steadily(change) {
  const before = inView();
  change();
  for (const { button, box, meaning } of inView()) {
    for (const old of before.filter((it) => overlap(it.box, box))) {
      restUntil(button, old.meaning === meaning ? old.until : performance.now() + MOMENT_MS);
    }
  }
  markButtons();
}

/** The second half of a double tap is ignored, however quick the answer to the first. */
export const rest = (button) => button && restUntil(button, performance.now() + MOMENT_MS);

function restUntil(button, until) {
  if (until <= Math.max(restsUntil.get(button) ?? 0, performance.now())) return;
  restsUntil.set(button, until);
  setTimeout(markButtons, until - performance.now() + 10);
}

function mustWait(form, key, button) {
  const isOwn = (request) => (key ? request.form === key : request.sheet === form);
  return waiting.some((request) => {
    if (request.kind === "press") return isOwn(request);
    if (request.kind === "save") return isOwn(request) && button && "waits" in button.dataset;
    return key && !isOwn(request); // this form was drawn for the choices before
  });
}

const keysOfForms = () => new Map([...formsOf(document.getElementById("shell"))].map(([key, form]) => [form, key]));
const isTooSoon = (button) => restsUntil.get(button) > performance.now();

let isTapped = false; // as against Enter in a field, which is aimed at no button
addEventListener("click", (event) => (isTapped = event.detail > 0 || event.target === document.activeElement), true);

export const isResting = (form, button) => mustWait(form, keysOfForms().get(form), button) || (isTapped && isTooSoon(button));

export function waitFor(requests) {
  waiting = requests;
  markButtons();
}

function markButtons() {
  const keys = waiting.length ? keysOfForms() : new Map();
  for (const button of document.querySelectorAll(BUTTONS)) {
    if (isTooSoon(button) || mustWait(button.form, keys.get(button.form), button)) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}
