// Search as you type, for any field with `data-suggest`.

let newest = 0;

const listOf = (input) => input.parentNode.querySelector(".suggestions");

function close(input) {
  newest += 1;
  listOf(input)?.remove();
  input.setAttribute("aria-expanded", "false");
  input.removeAttribute("aria-activedescendant");
}

function choose(input, option) {
  input.value = option.dataset.name;
  close(input);
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

document.addEventListener("input", async ({ target: input }) => {
  if (!input.dataset.suggest) return;
  if (!input.value.trim()) return close(input);
  const turn = ++newest;
  const answer = await fetch(`${input.dataset.suggest}?q=${encodeURIComponent(input.value)}`);
  const found = answer.ok ? await answer.json() : [];
  if (turn !== newest) return;
  close(input);
  if (!found.length) return;
  const options = found.map(({ name, about }, at) => {
    const option = element("li", { id: `${input.id}-${at}`, role: "option" }, name, " ", element("small", {}, about));
    option.dataset.name = name;
    option.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
    option.addEventListener("click", () => choose(input, option));
    return option;
  });
  input.after(element("ul", { className: "suggestions", id: `${input.id}-list`, role: "listbox" }, ...options));
  input.setAttribute("aria-controls", `${input.id}-list`);
  input.setAttribute("aria-expanded", "true");
});

document.addEventListener("keydown", (event) => {
  const input = event.target;
  const options = input.dataset?.suggest ? [...(listOf(input)?.children ?? [])] : [];
  if (!options.length) return;
  const at = options.findIndex((option) => option.ariaSelected === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    const next = options.at((at < 0 && step < 0 ? -1 : at + step) % options.length);
    for (const option of options) option.ariaSelected = String(option === next);
    input.setAttribute("aria-activedescendant", next.id);
    next.scrollIntoView({ block: "nearest" });
  } else if (event.key === "Enter" && at >= 0) choose(input, options[at]);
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
