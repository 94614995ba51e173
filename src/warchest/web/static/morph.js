// Brings the page up to date in place, so that focus, scroll and whatever is being typed stay as they are.

const TYPED_IN = "input:not([type=checkbox], [type=radio]), textarea, select";

function keyOf(form) {
  const spec = form.querySelector("[name=_spec]");
  const about = spec ? JSON.stringify(JSON.parse(spec.value).given) : "";
  return form.getAttribute("id") || `${form.getAttribute("action")} ${about}`;
}

function counterpart(form, here, there) {
  const alike = (root) => [...root.querySelectorAll("form")].filter((other) => keyOf(other) === keyOf(form));
  const [mine, theirs] = [alike(here), alike(there)];
  return mine.length === theirs.length ? theirs[mine.indexOf(form)] : undefined;
}

/** Make `here` like `there`, but for forms in use. Changes nothing, and says false, if one would be lost. */
export function morph(here, there, { sent, force = false } = {}) {
  const pairs = new Map(); // from the new page's nodes to the nodes that must stand for them
  const kept = new Set();
  for (const form of here.querySelectorAll("form")) {
    const hasFocus = form.contains(document.activeElement);
    const isChanged = form !== sent && "changed" in form.dataset;
    if (!isChanged && !hasFocus && form !== sent) continue;
    const line = [];
    let [old, fresh] = [form, counterpart(form, here, there)];
    for (; fresh && old !== here && old.nodeName === fresh.nodeName; [old, fresh] = [old.parentNode, fresh.parentNode]) {
      line.push([fresh, old]);
    }
    if (old === here && fresh === there) {
      for (const pair of line) pairs.set(...pair);
      if (isChanged || (form !== sent && document.activeElement.matches(TYPED_IN))) kept.add(form);
    } else if (isChanged && !force) {
      return false;
    }
  }
  update(here, there, { pairs, kept, reserved: new Set(pairs.values()) });
  return true;
}

function update(old, fresh, plan) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (plan.kept.has(old)) {
    for (const live of old.querySelectorAll("[data-live][id]")) {
      const newer = fresh.querySelector(`#${CSS.escape(live.id)}`);
      if (newer) update(live, newer, plan);
    }
  } else {
    const [value, checked] = [fresh.value, fresh.checked];
    copyAttributes(old, fresh);
    updateChildren(old, fresh, plan);
    if (old.matches("input, textarea, select") && old.value !== value) old.value = value;
    if (old.matches("input")) old.checked = checked;
  }
}

function copyAttributes(old, fresh) {
  const isOpen = old.nodeName === "DETAILS" && old.open && sameSummary(old, fresh);
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !(isOpen && name === "open")) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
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
  for (const wanted of [...fresh.childNodes]) {
    const match = plan.pairs.get(wanted) ?? findMatch(next, wanted, plan);
    if (!match) {
      old.insertBefore(wanted, next);
      continue;
    }
    while (next && next !== match && !plan.reserved.has(next)) {
      const passed = next;
      next = next.nextSibling;
      passed.remove();
    }
    if (next === match) next = next.nextSibling;
    else old.insertBefore(match, next);
    update(match, wanted, plan);
  }
  while (next) {
    const passed = next;
    next = next.nextSibling;
    passed.remove();
  }
}

function findMatch(next, wanted, plan) {
  for (let node = next; node && !plan.reserved.has(node); node = node.nextSibling) {
    if (node.nodeName === wanted.nodeName && idOf(node) === idOf(wanted)) return node;
    if (!idOf(wanted) && (wanted.nodeType !== Node.ELEMENT_NODE || node.nodeType === Node.ELEMENT_NODE)) break;
  }
  return undefined;
}
