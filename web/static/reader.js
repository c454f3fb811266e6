// The reader: a card for each mark, corrections, tabs and copying. The server renders
// all of it. Without this file a mark is a link to its row in the glossary.

/** @param {string} id */
const byID = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const source = /** @type {HTMLFormElement} */ (byID("source"));
const correction = /** @type {HTMLFormElement} */ (byID("correction"));
const card = byID("card");

const hoverMilliseconds = 150;
// More than the server keeps of a sentence on each side, in UTF-16 units.
const sentenceReach = 600;

/** @type {HTMLElement | null} */
let current = null;
// A card that was opened by a click or the keyboard stays when the pointer leaves.
let pinned = false;
let timer = 0;

/** @param {EventTarget | null} target */
const markOf = (target) => /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest("#text .use") : null);

/**
 * @param {HTMLElement} mark
 * @param {boolean} pin
 */
function show(mark, pin) {
  clearTimeout(timer);
  if (mark !== current) {
    hide();
    byID("card-body").replaceChildren(/** @type {HTMLTemplateElement} */ (byID(`c${mark.dataset.card}`)).content.cloneNode(true));
    correction.reset();
    current = mark;
    mark.setAttribute("aria-describedby", "card-meaning");
    mark.classList.add("open");
    card.hidden = false;
    place(mark);
  }
  pinned ||= pin;
}

function hide() {
  current?.removeAttribute("aria-describedby");
  current?.classList.remove("open");
  [current, pinned, card.hidden] = [null, false, true];
}

/** Puts the card under its mark, or over it if there is more room. @param {HTMLElement} mark */
function place(mark) {
  const gap = 8;
  const at = mark.getBoundingClientRect();
  const above = at.bottom + card.offsetHeight + gap > innerHeight && at.top > card.offsetHeight + gap;
  card.style.top = `${scrollY + (above ? at.top - card.offsetHeight - gap : at.bottom + gap)}px`;
  card.style.left = `${Math.max(gap, Math.min(at.left - 2 * gap, document.documentElement.clientWidth - card.offsetWidth - gap))}px`;
}

/** @param {string} message */
function say(message) {
  const status = byID("status");
  status.textContent = message;
  setTimeout(() => status.textContent === message && status.replaceChildren(), 6000);
}

/**
 * @param {string} url
 * @param {BodyInit} body
 */
async function post(url, body) {
  const reply = await fetch(url, { method: "POST", body, headers: typeof body === "string" ? { "Content-Type": "application/json" } : {} });
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => ({}));
  throw new Error(problem.detail ?? `the server answered ${reply.status}`);
}

/** Renders the text again, and keeps the reader's place. */
async function refresh() {
  const page = new DOMParser().parseFromString(await (await post(source.action, new FormData(source))).text(), "text/html");
  const tab = document.querySelector("[role=tab][aria-selected=true]")?.id ?? "";
  const fresh = /** @type {HTMLElement} */ (page.getElementById("reading"));
  hide();
  // The blocks stay, since the browser remembers their heights.
  const blocks = [.../** @type {HTMLElement} */ (fresh.querySelector("#text")).children];
  [...byID("text").children].forEach((block, i) => block.replaceChildren(...(blocks[i]?.childNodes ?? [])));
  for (const old of byID("reading").querySelectorAll("template")) old.remove();
  byID("reading").append(...fresh.querySelectorAll("template"));
  for (const part of [".legend", "#side"]) document.querySelector(part)?.replaceWith(fresh.querySelector(part) ?? "");
  selectTab(tab);
}

/** The text of a mark's block and the blocks beside it, up to the mark and after it. @param {HTMLElement} mark */
function textAround(mark) {
  const block = /** @type {HTMLElement} */ (mark.parentElement);
  const [before, after] = [new Range(), new Range()];
  before.setStartBefore(block.previousElementSibling ?? block);
  before.setEndBefore(mark);
  after.setStartAfter(mark);
  after.setEndAfter(block.nextElementSibling ?? block);
  // A cut may split an emoji. It lies beyond the sentence, so the half can go.
  const whole = (/** @type {string} */ text) => text.replace(/\p{Surrogate}/gu, "");
  return [whole(before.toString().slice(-sentenceReach)), whole(after.toString().slice(0, sentenceReach))];
}

/** @param {string} definition */
async function correct(definition) {
  if (!current) return;
  const [before, after] = textAround(current);
  const [block, short] = [current.parentElement, current.textContent ?? ""];
  const place = [...(block?.children ?? [])].indexOf(current);
  const start = [...before].length;
  const reply = await post("api/v1/examples", JSON.stringify([{ text: before + short + after, start, end: start + [...short].length, definition }]));
  if (reply.status === 202) {
    current?.focus();
    hide();
    say(`Thank you. “${definition}” and its sentence have gone to an editor.`);
    return;
  }
  await refresh();
  /** @type {HTMLElement | undefined} */ (block?.children[place])?.focus({ preventScroll: true });
  hide();
  say(`${short} means “${definition}” here. The sentence is kept as an example.`);
}

/** @param {Promise<unknown>} work */
const reportFailure = (work) => work.catch((error) => say(`That did not work: ${error.message}.`));

/** @param {string} id */
function selectTab(id) {
  const list = /** @type {HTMLElement} */ (document.querySelector("[role=tablist]"));
  list.hidden = false;
  for (const tab of list.querySelectorAll("button")) {
    const panel = byID(tab.getAttribute("aria-controls") ?? "");
    tab.ariaSelected = String(tab.id === id);
    tab.tabIndex = tab.id === id ? 0 : -1;
    panel.hidden = tab.id !== id;
    panel.role = "tabpanel";
    panel.setAttribute("aria-labelledby", tab.id);
  }
}

document.addEventListener("pointerover", (event) => {
  if (event.pointerType === "touch" || pinned) return;
  const mark = markOf(event.target);
  clearTimeout(timer);
  if (mark) timer = setTimeout(() => show(mark, false), hoverMilliseconds);
  else if (!card.contains(/** @type {Node} */ (event.target))) timer = setTimeout(hide, 2 * hoverMilliseconds);
});

document.addEventListener("focusin", (event) => {
  const mark = markOf(event.target);
  if (mark) show(mark, true);
  else if (card.contains(/** @type {Node} */ (event.target))) pinned = true;
  else hide();
});

document.addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const [mark, choice, tab] = [markOf(target), target.closest("#card-body button"), target.closest("[role=tab]")];
  const link = target.closest("#side a[href^='#u']");
  if (mark) {
    show(mark, true);
    if (event.detail === 0) card.querySelector("button")?.focus(); // by the Enter key
  } else if (choice instanceof HTMLButtonElement) {
    reportFailure(correct(choice.value));
  } else if (link instanceof HTMLAnchorElement) {
    byID(link.hash.slice(1)).scrollIntoView({ block: "center" });
    requestAnimationFrame(() => byID(link.hash.slice(1)).focus());
  } else if (target.id === "check-again") {
    reportFailure(refresh().then(() => byID("check-again").focus()));
  } else {
    if (tab) selectTab(tab.id);
    if (!card.contains(target)) hide();
    return;
  }
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.key === "Escape") {
    current?.focus({ preventScroll: true });
    hide();
  } else if (target.role === "tab" && ["ArrowLeft", "ArrowRight"].includes(event.key)) {
    const other = /** @type {HTMLElement} */ (target.nextElementSibling ?? target.previousElementSibling);
    selectTab(other.id);
    other.focus();
  }
});

// Enter in a field presses the form's first button, which is hidden. It should press the one beside the field.
source.addEventListener("submit", (event) => {
  if (!event.submitter?.hidden) return;
  event.preventDefault();
  setTimeout(() => document.activeElement?.closest(".fields")?.querySelector("button")?.click());
});

correction.addEventListener("submit", (event) => {
  event.preventDefault();
  reportFailure(correct(String(new FormData(correction).get("definition"))));
});

// A page that is not on localhost or HTTPS has no clipboard, and the button stays a download.
if (navigator.clipboard) {
  const copy = /** @type {HTMLButtonElement} */ (byID("copy"));
  copy.textContent = "Copy expanded text";
  copy.addEventListener("click", (event) => {
    event.preventDefault();
    // Safari allows a write only during the click, so the item is a promise.
    const text = post(copy.formAction, new FormData(source)).then(async (reply) => new Blob([await reply.text()], { type: "text/plain" }));
    reportFailure(navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]).then(() => say("Copied, with the sure meanings written in.")));
  });
}

selectTab("glossary-tab");
