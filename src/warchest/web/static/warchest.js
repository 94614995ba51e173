// Turns what a person does into requests, without leaving the page. Every page works without it.

import { isResting, rest } from "./buttons.js";
import { isAsking, isSelfSaving, noteChange } from "./changes.js";
import { ask, press, save, start } from "./link.js";
import { dialog, openSheet, showFirstPage } from "./page.js";
import "./copy.js";
import "./suggest.js";

const PAUSE_IN_TYPING_MS = 250;
const SAVE_TYPING_EVERY_MS = 4000;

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
    delete node.dataset.state;
    if (node.matches("[type=checkbox], [type=radio]")) node.checked = node.defaultChecked;
    else if (node.matches("input:not([type=hidden]), textarea")) node.value = node.defaultValue = "";
    else if (node.matches("select")) node.value = "";
  }
  last.after(row);
  row.querySelector("input:not([type=hidden]), select, textarea").focus();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  const method = button?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (event.defaultPrevented || method?.toLowerCase() !== "post" || "plain" in form.dataset) return;
  event.preventDefault();
  if (isResting(form, button) || (form.dataset.sure && !confirm(form.dataset.sure))) return;
  if (isSelfSaving(form)) save(form);
  const attached = document.getElementById(button?.dataset.sendsFilesOf);
  if (attached?.querySelector("[type=file]").files.length) press(attached);
  rest(button);
  press(form, button);
});

/** A file that is too big is turned away before a phone spends minutes in sending it. */
function refuseIfTooBig(field) {
  const most = Number(field.dataset.mostBytes);
  const file = [...field.files].find((it) => it.size > most);
  field.parentNode.querySelector(":scope > .problem")?.remove();
  if (!file) return;
  const textContent = `${file.name} is over the limit of ${most / 2 ** 20} MB. Choose a smaller copy of it.`;
  field.after(Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent }));
  field.value = "";
}

function onEdit({ target: field, type }) {
  const form = field.form;
  if (field.dataset.mostBytes && field.files.length) refuseIfTooBig(field);
  if (!form || !field.name || field.name === "_die") return;
  if (form.dataset.auto === "leave") return type === "change" && form.submit();
  const isText = field.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])");
  const isNew = noteChange(field);
  if (isNew && form.closest("[data-sheet]")) {
    // What was previewed is no longer what would be done.
    form.dataset.changed = "";
    for (const button of form.querySelectorAll("[data-confirm], [data-if-changed]")) button.hidden = "confirm" in button.dataset;
  }
  if (isSelfSaving(form) && type === "change") save(form);
  if ("savesAsTyped" in field.dataset && type === "input") {
    field.saving ??= setTimeout(() => {
      field.saving = undefined;
      if (form.isConnected) save(form);
    }, SAVE_TYPING_EVERY_MS);
  }
  if (isAsking(form) && isNew) ask(form, isText ? PAUSE_IN_TYPING_MS : 0);
}
document.addEventListener("input", onEdit);
document.addEventListener("change", onEdit);

document.addEventListener("click", (event) => {
  const pressed = event.target.closest("a[data-opens], [data-close], [data-dismiss], [data-add-row], [data-print]");
  if (!pressed) return;
  if ("close" in pressed.dataset && dialog.contains(pressed)) {
    event.preventDefault();
    dialog.close();
  }
  if ("opens" in pressed.dataset) {
    event.preventDefault();
    openSheet(pressed.href);
  }
  if ("dismiss" in pressed.dataset) pressed.closest(".toast").remove();
  if ("addRow" in pressed.dataset) addRow(pressed);
  if ("print" in pressed.dataset) print();
});

showFirstPage();
for (const current of document.querySelectorAll(".tabs > [aria-current]")) {
  const [it, bar] = [current.getBoundingClientRect(), current.parentNode.getBoundingClientRect()];
  current.parentNode.scrollLeft += it.left + it.width / 2 - bar.left - bar.width / 2;
}
document.dispatchEvent(new Event("warchest:listening"));
start();
