// The server draws the table. This polls for it, and posts the forms in it.
const POLL_MS = 500;
const PATIENCE_MS = 4000;
const SECOND_PRESS_MS = 400;
const NEW_BUTTONS_MS = 1000;

const main = document.querySelector("main");
const [clock, refusal, offline] = ["clock", "refusal", "offline"].map((id) => document.getElementById(id));
let shown = {};
let lastAsked = 0;
let holds = 0;

const ask = (path, request) => fetch(path, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) });
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const typedBet = () => `${new URLSearchParams(new FormData(main.querySelector("[action=bet]") ?? undefined))}`;

async function ignorePressesUntil(done) {
  document.body.toggleAttribute("data-busy", ++holds > 0);
  await done;
  document.body.toggleAttribute("data-busy", --holds > 0);
}

function say(element, text) {
  if (element.textContent !== text) element.textContent = text; // Or it would be announced again.
}

async function refresh() {
  const [asked, bet] = [++lastAsked, typedBet()];
  const felt = await ask(`felt?${bet}`).then((answer) => answer.json()).catch(() => null);
  if (asked !== lastAsked) return;
  if (felt && (offline.textContent || felt.step !== shown.step)) say(refusal, "");
  say(offline, felt ? "" : offline.dataset.text);
  say(clock, felt?.seconds_left == null ? "" : clock.dataset.text.replace("#", Math.ceil(felt.seconds_left)));
  if (felt && felt.html !== shown.html) draw(felt);
  if (bet !== typedBet()) await refresh(); // The server adds up the bet, so it needs the new form.
}

function draw(felt) {
  const focused = document.activeElement;
  const fresh = document.createElement("main");
  const buttons = [...main.querySelectorAll("#controls button")];
  fresh.innerHTML = felt.html;
  patch(main, fresh);
  // A finger may be on its way to a button that has gone, and would press whatever is there now.
  if (buttons.some((button) => !button.isConnected)) ignorePressesUntil(pause(NEW_BUTTONS_MS));
  // Not to a button, which a key meant for the one that has gone would press.
  if (!focused.isConnected) document.getElementById("controls").focus();
  if (felt.step !== shown.step) {
    for (const part of [".mine", ".seat:has(.in-turn)", ".in-turn"]) {
      main.querySelector(part)?.scrollIntoView({ block: "nearest" }); // The last one matters most.
    }
  }
  shown = felt;
}

// Changes only what differs, so that focus, typing and a press that is half made all survive,
// and a screen reader announces only what is new.
function patch(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) return say(old, fresh.textContent);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue; // The player opens <details>.
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  // Children with an id are matched by it, and are never moved, since that would drop the focus.
  const ids = new Set([...fresh.children].map((child) => child.id));
  for (const child of [...old.children]) if (child.id && !ids.has(child.id)) child.remove();
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const kept = child.id ? [...old.children].find(({ id }) => id === child.id) : null;
    while (kept && next !== kept) next = removeAndStep(next);
    if (next?.nodeName === child.nodeName && next.id === child.id) {
      patch(next, child);
      next = next.nextSibling;
    } else old.insertBefore(child, next);
  }
  while (next) next = removeAndStep(next);
}

function removeAndStep(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

async function send(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  form.closest("dialog")?.close();
  say(refusal, "");
  const problem = await ask(form.getAttribute("action"), { method: "POST", body })
    .then((answer) => (answer.ok ? null : answer.json()))
    .catch(() => ({ message: refusal.dataset.unsure }));
  await refresh();
  if (problem && problem.code !== "stale_step") say(refusal, problem.message);
}

document.addEventListener("submit", (event) => {
  if (event.target.method === "dialog") return;
  event.preventDefault();
  // `step` refuses a second press on the same screen. This covers a screen redrawn between the two.
  if (holds) return;
  ignorePressesUntil(Promise.all([send(event.target, event.submitter), pause(SECOND_PRESS_MS)]));
});

main.addEventListener("input", refresh);

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault(); // A held key is one press.
});

for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => document.getElementById(button.dataset.opens).showModal());
}

(async function poll() {
  await refresh();
  setTimeout(poll, POLL_MS);
})();
