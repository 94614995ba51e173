// Offers the full catalogue in a dialog of its own, over whatever is being typed, which stays as it is.

const POLL_MS = 500;

/** Resolves when the dialog closes, with whether the catalogue has come. */
export function offerCatalogue(address) {
  if (document.querySelector("dialog.offer")) return Promise.resolve(false);
  const dialog = Object.assign(document.createElement("dialog"), { className: "offer", ariaLabel: "Get the full catalogue" });
  let isSending = false;

  async function show(request) {
    const html = await request.then((answer) => answer.text()).catch(() => "");
    const offer = new DOMParser().parseFromString(html, "text/html").querySelector("[data-offer]");
    if (!dialog.isConnected) return;
    if (offer) dialog.replaceChildren(offer);
    else if (!dialog.firstChild) return dialog.dispatchEvent(new Event("close"));
    if (!dialog.open) dialog.showModal();
    if (offer?.dataset.offer === "done") dialog.close("done");
    else if (dialog.querySelector("[data-offer=running]")) setTimeout(() => show(fetch(address)), POLL_MS);
  }

  async function send(form) {
    const answer = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "manual" });
    return answer.type === "opaqueredirect" ? fetch(address) : answer;
  }

  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    await show(send(event.target));
    isSending = false;
  });
  dialog.addEventListener("click", (event) => {
    if (!event.target.closest("[data-go-back]")) return;
    event.preventDefault();
    dialog.close();
  });
  document.body.append(dialog);
  show(fetch(address));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    });
  });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-offers]");
  if (!link) return;
  event.preventDefault();
  offerCatalogue(link.href);
});
