// The page's one conversation with the server. It sends what waits in the outbox, in order and until each is
// answered, and otherwise listens for changes. It never does both at once, so no answer can overtake another.

import { waitFor } from "./buttons.js";
import { isSelfSaving, keyOf, setState, unsentIn } from "./changes.js";
import { SERVER, alertsIn, parse, showAnswer, showPage } from "./page.js";

const RETRY_MS = 1000;
const FIRST_PATIENCE_MS = 8000;
const SILENCE_MS = 15_000; // the server ends each stream sooner than this
const NO_ANSWER = `No answer from ${SERVER}. Trying again…`;

const shell = document.getElementById("shell");
const tab = crypto.getRandomValues(new Uint32Array(3)).join("-");
// What an earlier page in this tab left unsent goes first, under the keys that it had.
const outbox = JSON.parse(sessionStorage.getItem("outbox") ?? "[]").map((it) => ({ ...it, carried: [], isLeftOver: true }));

let sent = 0;
let trouble = ""; // why the last try failed, until one succeeds
let idle = new AbortController(); // ends listening, or a pause
let attempt = new AbortController(); // ends a request

class NoAnswer extends Error {}

const place = () => location.pathname.match(/^\/c\/[^/]+(\/\w+@[^/]+)*/)?.[0] ?? "";

function showState() {
  const unsent = outbox.filter((it) => it.kind !== "ask").length;
  const count = unsent === 1 ? " One change is not sent yet." : unsent ? ` ${unsent} changes are not sent yet.` : "";
  const status = document.getElementById("link-state");
  if (status.textContent !== (trouble && trouble + count)) status.textContent = trouble && trouble + count;
  if (trouble || outbox.length) document.body.dataset.link = trouble ? "lost" : "sending";
  for (const request of outbox) setState(request.carried, trouble ? "unsent" : "sending", request);
  waitFor([...outbox]);
}

function store() {
  const lasting = outbox.filter((it) => typeof it.body === "string");
  sessionStorage.setItem("outbox", JSON.stringify(lasting, ["kind", "address", "body", "turn"]));
}

function enqueue(request) {
  outbox.push(request);
  showState();
  idle.abort();
  store();
}

/** A form is read at the tap, so what is sent is what was on the screen then. */
function post(kind, form, button, carried) {
  const [data, key] = [new FormData(form, button), keyOf(form)];
  if (isSelfSaving(form)) data.set("_was", JSON.stringify(Object.fromEntries(carried.map((it) => [it.name, it.was]))));
  const hasFiles = form.getAttribute("enctype") === "multipart/form-data";
  const address = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href).href;
  const body = hasFiles ? data : String(new URLSearchParams(data));
  enqueue({ kind, address, body, carried, form: key, sheet: key ? undefined : form, turn: `${tab}.${++sent}` });
}

export const press = (form, button) => post("press", form, button, isSelfSaving(form) ? [] : unsentIn(keyOf(form)));

export function save(form) {
  const carried = unsentIn(keyOf(form)).filter((it) => !it.isRefused);
  if (carried.length) post("save", form, undefined, carried);
}

/** Ask for the page that goes with a form's choices. This replaces a question that has not yet left. */
export function ask(form, delay) {
  const [url, key] = [new URL(form.dataset.asks ?? form.getAttribute("action") ?? "", location.href), keyOf(form)];
  url.search = new URLSearchParams([...new FormData(form)].filter(([name]) => !("asks" in form.dataset && name.startsWith("_"))));
  const last = outbox.at(-1);
  const replaced = last?.kind === "ask" && last.form === key && !last.isUnderWay ? outbox.pop().carried : [];
  const carried = [...replaced, ...unsentIn(key)];
  enqueue({ kind: "ask", address: url.href, carried, form: key, sheet: key ? undefined : form, due: performance.now() + delay });
}

/** The server's own page, or the reason why it turned this browser away. */
async function fetchPage(address, options, patience) {
  attempt = new AbortController();
  const timer = patience && setTimeout(() => attempt.abort(), patience);
  try {
    const answer = await fetch(address, { ...options, signal: attempt.signal });
    return [answer, parse(await answer.text())];
  } catch {
    throw new NoAnswer(NO_ANSWER);
  } finally {
    clearTimeout(timer);
  }
}

/** Gives false if the answer leads to another page. */
async function deliver(request) {
  const { body, turn, kind } = request;
  const headers = { "Warchest-Turn": turn, ...(typeof body === "string" && { "Content-Type": "application/x-www-form-urlencoded" }) };
  const patience = body instanceof FormData ? undefined : FIRST_PATIENCE_MS * 2 ** Math.min(request.timeouts ?? 0, 4);
  const began = performance.now();
  request.isUnderWay = true;
  const [answer, page] = await fetchPage(request.address, turn ? { method: "POST", body, headers } : {}, patience).finally(() => {
    request.isUnderWay = false;
    if (performance.now() - began >= patience) request.timeouts = (request.timeouts ?? 0) + 1;
  });
  const isPassing = [429, 502, 503, 504].includes(answer.status) && (kind === "save" || !page.getElementById("shell"));
  if (isPassing) throw new NoAnswer(alertsIn(page) || NO_ANSWER);
  outbox.shift();
  trouble = "";
  store();
  return showAnswer(request, answer, page);
}

/** Resolves once the stream is renewed or interrupted, and gives false if it broke. */
function listen(signal) {
  const { digest, revision, address } = shell.dataset;
  const followed = digest ? { page: address ?? location.pathname + location.search, digest, revision } : {};
  const stream = new EventSource(`${place()}/events?${new URLSearchParams({ tab, ...followed })}`);
  return new Promise((resolve) => {
    const silence = setTimeout(() => end(false), SILENCE_MS);
    function end(isWell) {
      clearTimeout(silence);
      stream.close();
      resolve(isWell);
    }
    signal.addEventListener("abort", () => end(true));
    stream.addEventListener("error", () => end(false));
    stream.addEventListener("page", ({ data }) => shell.dataset.digest && showPage(parse(JSON.parse(data)), { isNews: true }));
    stream.addEventListener("current", () => {
      trouble = "";
      showState();
      document.body.dataset.link = "live";
    });
    stream.addEventListener("renew", ({ data }) => {
      shell.dataset.revision = JSON.parse(data);
      end(true);
    });
  });
}

/** A stream cannot say why it broke, so the page is asked for in the usual way. */
async function findOutWhy() {
  const [, page] = await fetchPage(shell.dataset.digest ? location.href : `${place()}/rules`, { headers: { "Warchest-Turn": tab } }, FIRST_PATIENCE_MS);
  if (!page.getElementById("shell")) throw new NoAnswer(alertsIn(page) || NO_ANSWER);
  if (shell.dataset.digest) showPage(page, { isNews: true });
  trouble = "";
}

/** With nothing unsent, the GM need not wonder where this phone has gone. */
function sayGoodbye() {
  if (!outbox.length && "player" in document.body.dataset) navigator.sendBeacon(`${place()}/leave?tab=${tab}`);
}

function pause(ms) {
  return new Promise((resolve) => {
    if (ms !== undefined) setTimeout(resolve, ms);
    idle.signal.addEventListener("abort", resolve);
  });
}

async function takeTurn() {
  const [request] = outbox;
  if (request?.due > performance.now()) return pause(request.due - performance.now());
  if (request) return (await deliver(request)) || pause(SILENCE_MS);
  if (document.hidden) {
    // A browser has only six connections to a server, so a hidden tab gives its own up.
    document.body.dataset.link = "asleep";
    sayGoodbye();
    return pause();
  }
  if (await listen(idle.signal)) return;
  document.body.dataset.link = "lost";
  await findOutWhy();
  showState();
  if (!idle.signal.aborted) await pause(RETRY_MS);
}

export async function start() {
  for (const type of ["online", "pageshow"]) addEventListener(type, (event) => (type === "online" || event.persisted) && idle.abort());
  document.addEventListener("visibilitychange", () => idle.abort());
  addEventListener("pagehide", sayGoodbye);
  addEventListener("offline", () => [attempt, idle].forEach((it) => it.abort()));
  for (;;) {
    idle = new AbortController();
    showState();
    try {
      await takeTurn();
    } catch (error) {
      if (error instanceof NoAnswer) trouble = error.message;
      else reportError(error);
      showState();
      idle = new AbortController();
      await pause(RETRY_MS);
    }
  }
}
