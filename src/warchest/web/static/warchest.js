// Sends forms without leaving the page, and keeps the page up to date. Every page works without it.

import { morph } from "./morph.js";
import "./suggest.js";

const POLL_MS = 1500;
const PAUSE_IN_TYPING_MS = 250;
const NOTICE_MS = 8000;
const MOVED_ON = "The campaign has moved on, past the form that you were filling in.";
const NO_SEAT = "The GM has opened another campaign, or has ended your link.";
const NO_ANSWER = "No answer from the GM's computer. Trying again…";

const byId = (id) => document.getElementById(id);
const dialog = byId("dialog");
let turn = 0; // counts requests for the page, so that a slow answer never replaces a newer one
let sending = 0;
let heldBack; // a revision that could not be shown without losing what was typed
let opener; // the form in the page that the open sheet came from

const say = (text) => {
  byId("reload").hidden = text !== MOVED_ON;
  if (byId("link-state").textContent !== text) byId("link-state").textContent = text;
};
const parse = async (answer) => new DOMParser().parseFromString(await answer.text(), "text/html");

/** A token in the address would be seen, shared and bookmarked. */
function setAddress(address) {
  const url = new URL(address, location);
  for (const name of ["token", "told"]) url.searchParams.delete(name);
  history.replaceState(null, "", url);
}

function showPage(page, options) {
  const isShown = morph(byId("shell"), page.getElementById("shell"), options);
  if (isShown) {
    document.title = page.title;
    document.dispatchEvent(new Event("warchest:updated"));
  }
  return isShown;
}

/** A notice with dice, a warning or much to read stays until it is dismissed. */
function fadeNotice() {
  const toast = byId("notices").firstElementChild;
  setTimeout(() => toast?.querySelector(".roll, .warning, [open], .told > ul > :nth-child(4)") || toast?.remove(), NOTICE_MS);
}

function focusOn(root) {
  (root.querySelector("[aria-invalid]") ?? root.querySelector("[autofocus]"))?.focus();
}

function showSheet(sheet) {
  const inPage = dialog.open ? null : byId("main").querySelector("[data-sheet]");
  if (inPage) {
    delete byId("shell").dataset.revision; // its address would give the blank form again
    inPage.replaceWith(sheet);
  } else {
    dialog.replaceChildren(sheet);
    if (!dialog.open) dialog.showModal();
  }
  (sheet.querySelector(".field :is(input, select, textarea)") ?? sheet.querySelector("[data-close]"))?.focus();
  dialog.scrollTop = 0;
  focusOn(sheet);
}

async function post(form, button) {
  const edits = form.edits;
  const data = new FormData(form, button);
  const answer = await fetch(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", {
    method: "POST",
    body: form.getAttribute("enctype") === "multipart/form-data" ? data : new URLSearchParams(data),
  });
  const page = await parse(answer);
  const sheet = page.querySelector("[data-sheet]");
  if (!dialog.contains(form)) opener = form;
  if (sheet) return showSheet(sheet);
  if (answer.redirected && new URL(page.getElementById("shell").dataset.address ?? answer.url, location).pathname !== location.pathname) return location.assign(answer.url);
  dialog.close();
  const isOvertaken = form.edits !== edits;
  showPage(page, { sent: isOvertaken ? undefined : opener, force: true });
  if (answer.redirected) {
    setAddress((byId("shell").dataset.address ?? answer.url) + location.hash);
    byId("notices").replaceChildren(...page.getElementById("notices").children);
    fadeNotice();
    if (opener && "repeats" in opener.dataset) opener.querySelector(".field input").focus(); // ready for the next
  } else {
    if (!answer.ok && opener) opener.dataset.changed = ""; // it holds what was typed
    (byId("main").querySelector("[role=alert]") ?? byId("main")).scrollIntoView({ block: answer.ok ? "start" : "center" });
    focusOn(byId("main"));
  }
}

async function send(form, button) {
  if (form.ariaBusy) {
    // A press waits for a form that is saving itself, unless the answer may change what the button stands for.
    if ("auto" in form.dataset && button && !button.closest("[data-live]")) form.waiting = button;
    return;
  }
  const edits = form.edits;
  form.ariaBusy = "true";
  turn += 1;
  sending += 1;
  try {
    await post(form, button);
    say("");
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    say("No answer from the GM's computer. What you typed is still here: send it again.");
  } finally {
    form.ariaBusy = null;
    sending -= 1;
  }
  const waiting = form.contains(form.waiting ?? null) ? form.waiting : undefined;
  form.waiting = undefined;
  if (form.isConnected && "auto" in form.dataset && (waiting || form.edits !== edits)) await send(form, waiting);
}

async function search(form) {
  const url = new URL(form.getAttribute("action") ?? "", location.href);
  url.search = new URLSearchParams(new FormData(form));
  const [mine, edits] = [++turn, form.edits];
  const page = await parse(await fetch(url));
  if (mine !== turn) return;
  const sheet = page.querySelector("[data-sheet]");
  if (sheet) return showSheet(sheet);
  // An "echo" form is drawn from its address, so once answered it has nothing to lose by being updated.
  showPage(page, { sent: form.dataset.auto === "echo" && form.edits === edits ? form : undefined, force: true });
  setAddress(url);
}

async function openSheet(link) {
  const sheet = (await parse(await fetch(link.href))).querySelector("[data-sheet]");
  opener = undefined;
  if (sheet) showSheet(sheet);
  else location.assign(link.href);
}

async function poll() {
  const revision = byId("shell").dataset.revision;
  if (!revision || document.hidden || sending) return;
  const mine = turn;
  const answer = await fetch(`${location.pathname.match(/^\/c\/[^/]+/)?.[0] ?? ""}/revision`);
  if (answer.status === 401) return say(NO_SEAT);
  const newest = await answer.text();
  if (newest === revision) return say("");
  if (newest === heldBack) return say(MOVED_ON);
  const address = location.href; // a search that is already on its way will change it
  const page = await parse(await fetch(address));
  if (mine !== turn || address !== location.href || !page.getElementById("shell")) return;
  heldBack = showPage(page) ? undefined : newest;
  say(heldBack ? MOVED_ON : "");
}

async function watch() {
  await poll().catch(() => say(NO_ANSWER));
  setTimeout(watch, POLL_MS);
}

function addRow(button) {
  const last = [...button.parentNode.children].findLast((child) => child.dataset.row);
  const [row, old] = [last.cloneNode(true), last.dataset.row];
  const renamed = old.replace(/\d+$/, (index) => Number(index) + 1);
  for (const node of [row, ...row.querySelectorAll("*")]) {
    for (const name of ["name", "data-row"]) {
      if (node.hasAttribute(name)) node.setAttribute(name, node.getAttribute(name).replace(old, renamed));
    }
    for (const name of ["id", "for", "list", "aria-describedby"]) {
      if (node.hasAttribute(name)) node.setAttribute(name, `r${node.getAttribute(name)}`);
    }
    if (node.matches("[type=checkbox], [type=radio]")) node.checked = node.defaultChecked;
    else if (node.matches("input:not([type=hidden]), textarea, select")) node.value = "";
  }
  last.after(row);
  row.querySelector("input:not([type=hidden]), select, textarea").focus();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented) return;
  if (form.dataset.sure && !confirm(form.dataset.sure)) return event.preventDefault();
  const method = button?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (method?.toLowerCase() !== "post" || "plain" in form.dataset) return;
  event.preventDefault();
  send(form, button);
});

function noteChange({ target, type }) {
  const form = target.form;
  if (!form || target.name === "_die") return;
  const isText = target.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])");
  if (type === "input" || !isText || target.dataset.suggest) {
    form.dataset.changed = "";
    form.edits = (form.edits ?? 0) + 1;
    // What was previewed is no longer what would be done.
    for (const button of form.querySelectorAll("[data-confirm], [data-if-changed]")) button.hidden = "confirm" in button.dataset;
  }
  if (!("auto" in form.dataset)) return;
  if (form.dataset.auto === "leave") return type === "change" && form.submit();
  if (form.getAttribute("method") === "post") return type === "change" && send(form);
  clearTimeout(form.pause);
  form.pause = setTimeout(() => search(form), isText ? PAUSE_IN_TYPING_MS : 0);
}
document.addEventListener("input", noteChange);
document.addEventListener("change", noteChange);

document.addEventListener("click", (event) => {
  const pressed = event.target.closest("a[data-opens], [data-close], [data-dismiss], [data-add-row], [data-print], [data-copy]");
  if (!pressed) return;
  if ("close" in pressed.dataset && dialog.contains(pressed)) {
    event.preventDefault();
    dialog.close();
  }
  if ("opens" in pressed.dataset) {
    event.preventDefault();
    openSheet(pressed).catch(() => say(NO_ANSWER));
  }
  if ("dismiss" in pressed.dataset) pressed.closest(".toast").remove();
  if ("addRow" in pressed.dataset) addRow(pressed);
  if ("print" in pressed.dataset) print();
  if (pressed.dataset.copy) {
    byId(pressed.dataset.copy).select();
    document.execCommand("copy"); // the newer clipboard needs HTTPS, which a table's own network lacks
  }
});
byId("reload").addEventListener("click", () => location.reload());
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

setAddress(byId("shell").dataset.address ? byId("shell").dataset.address + location.hash : location.href);
fadeNotice();
for (const current of document.querySelectorAll(":is(.menu, .tabs) > [aria-current]")) {
  const [it, bar] = [current.getBoundingClientRect(), current.parentNode.getBoundingClientRect()];
  current.parentNode.scrollLeft += it.left + it.width / 2 - bar.left - bar.width / 2;
}
setTimeout(watch, POLL_MS);
document.dispatchEvent(new Event("warchest:listening"));
