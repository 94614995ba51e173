// Runs before any field exists, and repeats to warchest.js the edits made while that was loading.

{
  const edits = [];
  const loading = new AbortController();
  for (const type of ["input", "change"]) {
    document.addEventListener(type, ({ target }) => edits.push({ target, type }), { signal: loading.signal });
  }
  document.addEventListener("warchest:listening", () => {
    loading.abort();
    for (const { target, type } of edits) target.dispatchEvent(new Event(type, { bubbles: true }));
  });
}
