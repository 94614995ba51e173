// Shows what the server sends: the page as it now is, a sheet over it, or a notice.

import { steadily } from "./buttons.js";
import { formsOf, heldFields, holdRowsAfresh, leftBehind, release, restoreChanges, setState } from "./changes.js";
import { morph } from "./morph.js";

const NOTICE_MS = 8000;
export const SERVER = location.protocol === "https:" ? "the server" : "the GM's computer";

const byId = (id) => document.getElementById(id);
const textOf = (node) => node?.textContent.trim().replace(/\s+/g, " ") ?? "";

export const dialog = byId("dialog");
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

let opener; // the request from the page that the open sheet answers

export function parse(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const unwanted of page.querySelectorAll("noscript")) unwanted.remove();
  return page;
}

export const alertsIn = (page) => [...page.querySelectorAll("[data-sheet] [role=alert], [data-refusal], .problem")].map(textOf).join(" ");

/** A token in the address would be seen, shared and bookmarked. */
function showAddress(address) {
  const url = new URL(address, location.href);
  for (const name of ["token", "told"]) url.searchParams.delete(name);
  url.hash ||= location.hash;
  if (url.href !== location.href) history.replaceState(null, "", url);
}

/** A notice with dice, a warning or much to read stays until it is dismissed. */
function showToast(toast) {
  for (const old of [...byId("notices").children]) {
    if (old !== toast && (!old.querySelector(".warning") || textOf(old) === textOf(toast))) old.remove();
  }
  byId("notices").append(toast);
  setTimeout(() => toast.querySelector(".roll, .warning, [open], .told > ul > :nth-child(4)") || toast.remove(), NOTICE_MS);
}

export function warn(text) {
  const toast = byId("warning").content.firstElementChild.cloneNode(true);
  toast.querySelector(".warning").append(text);
  showToast(toast);
}

export function showFirstPage() {
  showAddress(byId("shell").dataset.address ?? location.href);
  const toasts = [...byId("notices").children];
  for (const sentence of JSON.parse(sessionStorage.getItem("left-behind") ?? "[]")) warn(sentence);
  sessionStorage.removeItem("left-behind");
  for (const toast of toasts) showToast(toast);
}

/** `isNews` unless the page answers something that this person did. */
export function showPage(page, { isNews = false } = {}) {
  steadily(() => {
    morph(byId("shell"), page.getElementById("shell"), heldFields());
    for (const sentence of restoreChanges({ isNews })) warn(sentence);
  });
  if (byId("shell").dataset.address) showAddress(byId("shell").dataset.address);
  document.title = page.title;
  document.dispatchEvent(new Event("warchest:updated"));
}

function focusOn(root) {
  (root.querySelector("[aria-invalid]") ?? root.querySelector("[autofocus]"))?.focus();
}

const warnUnfinished = (sheet) => warn(`“${textOf(sheet.querySelector("h1"))}” was not finished. ${alertsIn(sheet)}`);

function showSheet(sheet, request) {
  const inPage = dialog.open ? null : byId("main").querySelector("[data-sheet]");
  if (!request?.sheet) {
    if (dialog.open) warnUnfinished(dialog);
    opener = request;
  }
  steadily(() => {
    if (inPage) {
      delete byId("shell").dataset.digest; // its address would give the blank form again
      release(request?.carried ?? []);
      inPage.replaceWith(sheet);
    } else {
      dialog.replaceChildren(sheet);
      if (!dialog.open) dialog.showModal();
    }
  });
  (sheet.querySelector(".field :is(input, select, textarea)") ?? sheet.querySelector("[data-close]"))?.focus();
  dialog.scrollTop = 0;
  focusOn(sheet);
}

export async function openSheet(address) {
  const html = await fetch(address).then((answer) => answer.text()).catch(() => undefined);
  if (html === undefined) return warn(`No answer from ${SERVER}. Try that again.`);
  const sheet = parse(html).querySelector("[data-sheet]");
  if (sheet) showSheet(sheet);
  else location.assign(address);
}

function showRefusal(page, form) {
  holdRowsAfresh(form, () => showPage(page));
  for (const problem of byId("main").querySelectorAll("[data-refusal], .field > :has(> .problem)")) problem.dataset.kept = "";
  (byId("main").querySelector("[data-kept], [role=alert]") ?? byId("main")).scrollIntoView({ block: "center" });
  focusOn(byId("main"));
}

/** Show the answer to a request, and settle the changes that it carried. Gives false if it leaves the page. */
export function showAnswer(request, answer, page) {
  const [sheet, shell] = [page.querySelector("[data-sheet]"), page.getElementById("shell")];
  const isAccepted = request.kind === "ask" ? !sheet : answer.redirected;
  const origin = request.sheet ? opener : request;
  setState(request.carried, "unsent");
  if (request.isLeftOver) {
    if (sheet) warnUnfinished(sheet);
    else if (!answer.ok) warn(alertsIn(page));
  } else if (sheet || !shell) {
    for (const change of request.carried) change.isRefused = true;
    if (sheet) showSheet(sheet, request);
    else warn("Warchest did not take that. Try it again.");
  } else if (request.kind === "save" && !isAccepted) {
    for (const change of request.carried) change.isRefused = true;
    warn(`That was not saved. ${alertsIn(page)}`);
  } else if (answer.redirected && new URL(shell.dataset.address ?? answer.url, location.href).pathname !== location.pathname) {
    sessionStorage.setItem("left-behind", JSON.stringify(leftBehind(origin?.form)));
    location.assign(answer.url);
    return false;
  } else {
    if (request.sheet?.isConnected) steadily(() => dialog.close());
    for (const old of document.querySelectorAll("[data-kept]")) old.remove();
    if (request.kind === "save") setState(request.carried, "saved");
    else if (isAccepted) release(origin?.carried ?? []);
    if (isAccepted || answer.ok) showPage(page);
    else showRefusal(page, origin?.form);
    if (!isAccepted && answer.ok) byId("main").scrollIntoView();
    if (request.kind === "ask" && !shell.dataset.address) showAddress(request.address);
    const form = formsOf(byId("shell")).get(origin?.form);
    if (isAccepted && form && "repeats" in form.dataset && !form.querySelector("[data-state]")) form.querySelector(".field input").focus();
  }
  for (const toast of [...(page.getElementById("notices")?.children ?? [])]) showToast(toast);
  return true;
}
