// Results as you type, and arrow keys to move through them. The server renders
// the results, so the page works the same without this file.

const form = /** @type {HTMLFormElement} */ (document.getElementById("search"));
const box = /** @type {HTMLInputElement} */ (document.getElementById("q"));
const results = /** @type {HTMLElement} */ (document.getElementById("results"));
const announcement = /** @type {HTMLElement} */ (document.getElementById("announcement"));

let pending = new AbortController();
let shown = queryString();

function queryString() {
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    if (typeof value === "string" && value.trim()) query.append(name, value);
  }
  return query.toString();
}

async function search() {
  const query = queryString();
  if (query === shown) return;
  shown = query;
  pending.abort();
  const { signal } = (pending = new AbortController());
  try {
    const reply = await fetch(`${form.action}results?${query}`, { signal });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    results.replaceChildren(...(page.querySelector("main") ?? page.body).childNodes);
  } catch {
    if (signal.aborted) return;
    shown = "unanswered";
    results.replaceChildren(Object.assign(document.createElement("p"), { className: "problem", textContent: "The server did not answer." }));
  }
  announcement.textContent = results.querySelector("#summary, .problem")?.textContent ?? "";
  document.title = box.value.trim() ? `${box.value.trim()} · Longform` : "Longform";
  history.replaceState(null, "", query ? `?${query}` : location.pathname);
}

/** @param {KeyboardEvent} event */
function navigate(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const stops = [box, .../** @type {NodeListOf<HTMLElement>} */ (results.querySelectorAll("[data-result]"))];
  const at = stops.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const typing = document.activeElement?.matches("input, select, textarea");
  if (event.key === "ArrowDown" && at >= 0) {
    stops[at + 1]?.focus();
  } else if (event.key === "ArrowUp" && at > 0) {
    stops[at - 1].focus();
  } else if ((event.key === "/" && !typing) || (event.key === "Escape" && at > 0)) {
    box.focus();
    box.select();
  } else {
    return;
  }
  event.preventDefault();
}

form.addEventListener("input", search);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  shown = "asked again";
  search();
});
document.addEventListener("keydown", navigate);
box.setSelectionRange(box.value.length, box.value.length);
