// Keeps what this person has changed in the page's forms, and marks each field as unsent, being sent or saved.
// A change belongs to a form's key and a field's name, not to a node, so it outlasts any update of the page.

const FIELD = ":is(input:not([type=hidden]), select, textarea)[name]";
const TICKED = "[type=checkbox], [type=radio]";

const changes = new Set(); // of { form, name, label, value, was, state, isRefused }

export const isSelfSaving = (form) => "auto" in form.dataset && form.getAttribute("method") === "post";
export const isAsking = (form) => "asks" in form.dataset || ("auto" in form.dataset && !isSelfSaving(form));

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const isHeld = (change) => change.state !== "saved";
export const isOnItsWay = (change) => Boolean(change.request);

function subjectOf(form) {
  const spec = form.querySelector("[name=_spec]");
  const route = (form.getAttribute("action") ?? "").replace(/^\/c\/[^/]+(\/\w+@[^/]+)*/, "");
  const given = spec ? JSON.stringify(JSON.parse(spec.value).given) : "";
  return `${form.getAttribute("id") || route} ${form.dataset.about ?? given}`;
}

/** A page's forms by their keys. Forms that look alike go by their order, as long as none comes or goes. */
export function formsOf(shell) {
  const alike = new Map();
  for (const form of shell.querySelectorAll("form")) {
    const subject = subjectOf(form);
    alike.set(subject, [...(alike.get(subject) ?? []), form]);
  }
  return new Map([...alike].flatMap(([subject, all]) => all.map((form, at) => [`${subject} ${at}/${all.length}`, form])));
}

const ownForms = () => formsOf(document.getElementById("shell"));

/** Nothing, for a form in the dialog. */
export const keyOf = (form) => [...ownForms()].find(([, it]) => it === form)?.[0];

export const fieldsNamed = (form, name) => [...(form?.querySelectorAll(FIELD) ?? [])].filter((it) => it.name === name);

function valueOf(fields) {
  return fields.filter((it) => !it.matches(TICKED) || it.checked).map((it) => it.value);
}

function drawnValueOf(fields) {
  const drawn = (it) => (it.options ? ([...it.options].find((option) => option.defaultSelected) ?? it.options[0])?.value : it.defaultValue);
  return fields.filter((it) => !it.matches(TICKED) || it.defaultChecked).map(drawn);
}

function setValue(fields, value) {
  for (const [at, field] of fields.entries()) {
    if (field.matches(TICKED)) field.checked = value.includes(field.value);
    else if (field.type !== "file" && field.value !== value[at]) field.value = value[at] ?? "";
  }
}

function inWords(fields) {
  const words = (it) => (it.matches(TICKED) ? it.labels[0]?.textContent : (it.selectedOptions?.[0]?.text ?? it.files?.[0]?.name ?? it.value));
  return fields.filter((it) => !it.matches(TICKED) || it.checked).map((it) => words(it)?.trim()).join(", ") || "nothing";
}

function labelOf(field) {
  const label = field.closest(".field")?.querySelector("legend, label") ?? field.labels?.[0];
  return (label?.textContent ?? field.ariaLabel ?? "").trim().replace(/\s+/g, " ");
}

/** Gives true if the field now holds something that was not known. */
export function noteChange(field) {
  const [form, name] = [keyOf(field.form), field.name];
  const fields = fieldsNamed(field.form, name);
  const value = valueOf(fields);
  if (!form) {
    const isNew = !isSame(value, field.noted ?? drawnValueOf(fields));
    for (const it of fields) it.noted = value;
    return isNew;
  }
  const earlier = [...changes].find((it) => it.form === form && it.name === name && isHeld(it));
  const drawn = drawnValueOf(fields);
  if (isSame(value, earlier?.value ?? drawn)) return false;
  const was = !earlier ? drawn : isOnItsWay(earlier) ? earlier.value : earlier.was;
  for (const it of changes) if (it.form === form && it.name === name) changes.delete(it);
  if (isAsking(field.form) || !isSame(value, was) || !isSame(value, drawn)) {
    changes.add({ form, name, value, was, label: labelOf(field), words: inWords(fields), state: "unsent" });
  }
  markFields();
  return true;
}

/** A form's changes that no request carries yet. */
export const unsentIn = (form) => [...changes].filter((it) => it.form === form && isHeld(it) && !isOnItsWay(it));

export function setState(carried, state, request) {
  for (const change of carried) Object.assign(change, { state, request });
  markFields();
}

/** The server has them, so the page follows it again. */
export function release(carried) {
  for (const change of carried) changes.delete(change);
}

/** A refusal numbers a form's rows afresh, so what they hold is taken from the page that it drew. */
export function holdRowsAfresh(key, update) {
  const inRows = () => [...(ownForms().get(key)?.querySelectorAll(`[data-row] ${FIELD}`) ?? [])];
  const names = inRows().map((it) => it.name);
  release([...changes].filter((it) => it.form === key && names.includes(it.name)));
  update();
  for (const name of new Set(inRows().map((it) => it.name))) {
    const fields = fieldsNamed(ownForms().get(key), name);
    changes.add({ form: key, name, value: valueOf(fields), label: labelOf(fields[0]), words: inWords(fields), state: "unsent" });
  }
  markFields();
}

/** The fields that an update must leave as they are. */
export function heldFields() {
  const forms = ownForms();
  return [...changes].filter(isHeld).flatMap((it) => fieldsNamed(forms.get(it.form), it.name));
}

const notSent = (lost) => (lost.length ? [`The page has moved on, so this was not sent. ${lost.map((it) => `${it.label}: ${it.words}`).join("; ")}`] : []);

/** A sentence for what the page's other forms still hold, when the answer to this one leads to another page. */
export function leftBehind(key) {
  const forms = ownForms();
  const others = [...forms.keys()].filter((it) => it !== key && forms.get(it).getAttribute("method") === "post");
  return notSent(others.flatMap(unsentIn).filter((it) => it.value.some(Boolean)));
}

/** Put this person's changes back after an update. Gives a sentence for each that it has overtaken. */
export function restoreChanges({ isNews }) {
  const [forms, lost, told] = [ownForms(), [], []];
  for (const change of changes) {
    const fields = fieldsNamed(forms.get(change.form), change.name);
    const drawn = drawnValueOf(fields);
    if (!isHeld(change)) {
      if (!isSame(drawn, change.value)) changes.delete(change);
      continue;
    }
    setValue(fields, change.value);
    if (!fields.length || !isSame(valueOf(fields), change.value)) {
      changes.delete(change);
      setValue(fields, drawn);
      if (!isOnItsWay(change) && change.value.some(Boolean)) lost.push(change);
    } else if (isNews && !isOnItsWay(change) && change.was && !isSame(drawn, change.was)) {
      if (isSame(drawn, change.value)) changes.delete(change);
      else told.push(`Someone else has just changed “${change.label}”. What you entered is still there, and is not sent.`);
      change.was = drawn;
    }
  }
  markFields();
  return [...notSent(lost), ...told];
}

function markFields() {
  const forms = ownForms();
  for (const marked of document.querySelectorAll("[data-state]")) delete marked.dataset.state;
  for (const change of changes) {
    const form = forms.get(change.form);
    if (!form || form.closest("[data-sheet]") || (form.getAttribute("method") !== "post" && !isAsking(form))) continue;
    for (const field of fieldsNamed(form, change.name)) (field.closest(".field") ?? field.closest("label") ?? field).dataset.state = change.state;
  }
}
