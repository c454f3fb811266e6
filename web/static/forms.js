// Conveniences for forms: dropping files, progress, and ticking a whole list.
// Every form also works without this file.

const pollMilliseconds = 400;

/** @param {HTMLFormElement} form */
function acceptDrops(form) {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input[type=file]"));
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("over");
  });
  document.addEventListener("dragleave", () => form.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    form.classList.remove("over");
    input.files = event.dataTransfer.files;
    form.requestSubmit();
  });
}

/** Shows how far the import has come while the browser waits for the next page. */
function showProgress() {
  const line = /** @type {HTMLElement} */ (document.querySelector(".progress"));
  const bar = /** @type {HTMLProgressElement} */ (line.querySelector("progress"));
  const words = /** @type {HTMLElement} */ (line.querySelector("span"));
  line.hidden = false;
  words.textContent = "Working…";
  const source = line.dataset.source;
  const timer = setInterval(async () => {
    const reply = source && (await fetch(source).catch(() => null));
    if (!reply || !reply.ok) return;
    /** @type {{results: {filename: string, stage: string, done: number, total: number}[]}} */
    const { results } = await reply.json();
    const run = results.findLast(({ filename }) => filename === line.dataset.filename);
    if (!run) return;
    words.textContent = run.done ? `${run.stage}: ${run.done.toLocaleString()} rows` : run.stage;
    if (run.total) Object.assign(bar, { max: run.total, value: run.done });
    else bar.removeAttribute("value");
  }, pollMilliseconds);
  addEventListener("pagehide", () => {
    clearInterval(timer);
    line.hidden = true;
  });
}

/** @param {HTMLInputElement} all */
function tickAll(all) {
  /** @type {HTMLElement} */ (all.parentElement).hidden = false;
  all.addEventListener("change", () => {
    for (const input of all.form?.querySelectorAll("input") ?? []) input.checked = all.checked;
  });
}

for (const form of document.forms) {
  if ("drop" in form.dataset) acceptDrops(form);
  if ("progress" in form.dataset) form.addEventListener("submit", showProgress);
  // Importing uses the options that were previewed, so changed ones must be previewed first.
  form.addEventListener("input", () => document.getElementById(form.dataset.disables ?? "")?.setAttribute("disabled", ""));
  form.querySelectorAll("input[data-tick-all]").forEach((all) => tickAll(/** @type {HTMLInputElement} */ (all)));
}
