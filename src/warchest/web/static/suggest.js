// Search as you type, for any field with `data-suggest`.

import { offerCatalogue } from "./offer.js";

let newest = 0;

const listOf = (input) => input.parentNode.querySelector(".suggestions");
const optionsOf = (input) => [...(listOf(input)?.children ?? [])];
const isHighlighted = (option) => option.ariaSelected === "true";

function close(input) {
  newest += 1;
  listOf(input)?.remove();
  input.setAttribute("aria-expanded", "false");
  input.removeAttribute("aria-activedescendant");
}

async function searchEverything(input, address) {
  close(input);
  const hasCome = await offerCatalogue(address);
  input.focus();
  if (hasCome) suggest(input);
}

function choose(input, option) {
  if (option.match.offer) return searchEverything(input, option.match.offer);
  input.value = option.match.name;
  close(input);
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function highlight(input, option) {
  for (const other of optionsOf(input)) other.ariaSelected = String(other === option);
  if (!option) return input.removeAttribute("aria-activedescendant");
  input.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

function optionFor(input, match, at) {
  const option = element("li", { id: `${input.id}-${at}`, role: "option", match }, match.name, " ", element("small", {}, match.about));
  option.addEventListener("mousedown", (event) => {
    event.preventDefault(); // the field keeps the focus
    newest += 1; // a new list would swallow the click
  });
  option.addEventListener("click", () => choose(input, option));
  return option;
}

/** What was highlighted while the answer was on its way stays so: Enter is about to choose it. */
function show(input, found) {
  const held = optionsOf(input).find(isHighlighted)?.match;
  const isHeld = (match) => match.name === held?.name;
  const matches = held && !found.some(isHeld) ? [held, ...found] : found;
  close(input);
  if (!matches.length) return;
  const options = matches.map((match, at) => optionFor(input, match, at));
  input.after(element("ul", { className: "suggestions", id: `${input.id}-list`, role: "listbox" }, ...options));
  input.setAttribute("aria-controls", `${input.id}-list`);
  input.setAttribute("aria-expanded", "true");
  highlight(input, options[matches.findIndex(isHeld)]);
}

async function suggest(input) {
  if (!input.value.trim()) return close(input);
  highlight(input, undefined);
  const turn = ++newest;
  const answer = await fetch(`${input.dataset.suggest}?q=${encodeURIComponent(input.value)}`);
  const found = answer.ok ? await answer.json() : [];
  const offer = answer.headers.get("Warchest-Offer");
  if (offer) found.push({ name: "Get the full catalogue…", about: "No design so far has that name", offer });
  if (turn === newest && input === document.activeElement) show(input, found);
}

document.addEventListener("input", ({ target }) => target.dataset.suggest && suggest(target));

document.addEventListener("keydown", (event) => {
  const input = event.target;
  const options = input.dataset?.suggest ? optionsOf(input) : [];
  if (!options.length) return;
  const at = options.findIndex(isHighlighted);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) highlight(input, options.at((at < 0 && step < 0 ? -1 : at + step) % options.length));
  else if (event.key === "Enter" && at >= 0) choose(input, options[at]);
  else if (event.key === "Escape") close(input);
  else return;
  event.preventDefault();
});

// On the click rather than on leaving the field: closing moves what is below, and the click would miss.
for (const kind of ["click", "keyup"]) {
  document.addEventListener(kind, () => {
    for (const input of document.querySelectorAll("[data-suggest][aria-expanded=true]:not(:focus)")) close(input);
  });
}
