// Brings the page up to date in place, so that focus, scroll and this person's changes stay as they are.

import { fieldsNamed, formsOf } from "./changes.js";

// The script put these there, so no page from the server has them.
const SCRIPTS_OWN = "[data-kept], .suggestions";
const SCRIPTS_ATTRIBUTES = /^aria-(expanded|controls|activedescendant)$/;

/** Make `here` like `there`, but for the values of the `held` fields. */
export function morph(here, there, held) {
  const plan = { pairs: new Map(), held: new Set(held), kept: new Set(here.querySelectorAll(SCRIPTS_OWN)) };
  const [keys, freshForms] = [new Map([...formsOf(here)].map(([key, form]) => [form, key])), formsOf(there)];
  for (const node of new Set([document.activeElement, ...held])) {
    const freshForm = freshForms.get(keys.get(node?.form));
    if (!freshForm) continue;
    pair(node.form, freshForm, here, there, plan);
    const twin = fieldsNamed(freshForm, node.name)[fieldsNamed(node.form, node.name).indexOf(node)];
    if (twin) pair(node, twin, here, there, plan);
    else if (node.closest("[data-row]")) plan.kept.add(node.closest("[data-row]")); // one that was added
  }
  update(here, there, { ...plan, reserved: new Set(plan.pairs.values()) });
}

/** Have a node and its ancestors stand for their twins, if the two pages nest them alike. */
function pair(old, fresh, here, there, { pairs }) {
  const [line, taken] = [[], new Set(pairs.values())];
  for (; old !== here && fresh !== there; [old, fresh] = [old.parentNode, fresh.parentNode]) {
    const isFree = pairs.get(fresh) === old || !(pairs.has(fresh) || taken.has(old));
    if (old.nodeName !== fresh.nodeName || !isFree) return;
    line.push([fresh, old]);
  }
  if (old === here && fresh === there) for (const twins of line) pairs.set(...twins);
}

function update(old, fresh, plan) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const [value, checked] = [fresh.value, fresh.checked];
  const isHeld = plan.held.has(old) && plan.pairs.get(fresh) === old;
  copyAttributes(old, fresh, isHeld);
  updateChildren(old, fresh, plan);
  if (isHeld) return;
  if (old.matches("input, textarea, select") && old.value !== value) old.value = value;
  if (old.matches("input")) old.checked = checked;
}

function copyAttributes(old, fresh, isHeld) {
  const isOpen = old.nodeName === "DETAILS" && old.open && sameSummary(old, fresh);
  const isOwn = (name) => (isOpen && name === "open") || (isHeld && old.dataset.suggest && SCRIPTS_ATTRIBUTES.test(name));
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isOwn(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isOwn(name)) old.setAttribute(name, value);
  }
}

function sameSummary(old, fresh) {
  const words = (details) => details.firstElementChild?.textContent.replace(/[\d\s,.]/g, "");
  return old.id ? old.id === fresh.id : words(old) === words(fresh);
}

// A field's own id is made afresh for each page, so it says nothing of which field it is.
const idOf = (node) => (node.matches?.("[id]:not(.field *)") ? node.getAttribute("id") : "");

function updateChildren(old, fresh, plan) {
  let next = old.firstChild;
  const pass = () => {
    const passed = next;
    next = next.nextSibling;
    if (!plan.kept.has(passed)) passed.remove();
  };
  for (const wanted of [...fresh.childNodes]) {
    while (plan.kept.has(next)) pass();
    const match = plan.pairs.get(wanted) ?? findMatch(next, wanted, plan);
    if (!match) {
      old.insertBefore(wanted, next);
      continue;
    }
    while (next && next !== match && !plan.reserved.has(next)) pass();
    if (next === match) next = next.nextSibling;
    else old.insertBefore(match, next);
    update(match, wanted, plan);
  }
  while (next) pass();
}

function findMatch(next, wanted, plan) {
  for (let node = next; node && !plan.reserved.has(node); node = node.nextSibling) {
    if (plan.kept.has(node)) continue;
    if (node.nodeName === wanted.nodeName && idOf(node) === idOf(wanted)) return node;
    if (!idOf(wanted) && (wanted.nodeType !== Node.ELEMENT_NODE || node.nodeType === Node.ELEMENT_NODE)) break;
  }
  return undefined;
}
