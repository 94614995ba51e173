// A button with `data-copy` copies the field that has that id.

document.addEventListener("click", ({ target }) => {
  const id = target.closest("[data-copy]")?.dataset.copy;
  if (!id) return;
  document.getElementById(id).select();
  document.execCommand("copy"); // the newer clipboard needs HTTPS, which a table's own network lacks
});
