// The script of the HTML report. The page is whole without it; it adds sorting, filters and copy buttons.
#pragma once

namespace tilecheck {

constexpr const char* kPageScript = R"js(
const form = /** @type {HTMLFormElement} */ (document.getElementById("filter"));

/** @param {string} selector @returns {HTMLElement[]} */
function all(selector) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];
}

/** @param {HTMLTableCellElement} header @returns {void} */
function sortBy(header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of all("#table th")) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  /** @type {(row: HTMLElement) => HTMLElement} */
  const cell = (row) => /** @type {HTMLTableRowElement} */ (row).cells[header.cellIndex];
  /** @type {(a: HTMLElement, b: HTMLElement) => number} */
  const compare = (a, b) => a.dataset.value === undefined
    ? String(a.textContent).localeCompare(String(b.textContent))
    : Number(a.dataset.value) - Number(b.dataset.value);
  all("#table tbody")[0].append(...all("#table tbody tr").sort((a, b) => sign * compare(cell(a), cell(b))));
}

/** @returns {URLSearchParams} The filters that are set. */
function chosenFilters() {
  const filters = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    if (value !== "") filters.set(name, String(value));
  }
  return filters;
}

/**
 * An element passes a filter that it has no data for, so a filter on findings leaves the operators in view.
 * @param {HTMLElement} element @param {URLSearchParams} filters @returns {boolean}
 */
function passes(element, filters) {
  return [...filters].every(([name, value]) => name === "text"
    ? String(element.textContent).toLowerCase().includes(value.toLowerCase())
    : element.dataset[name]?.split("\n").includes(value) ?? true);
}

/** @returns {void} */
function applyFilters() {
  const filters = chosenFilters();
  for (const element of all("[data-operator]")) element.hidden = !passes(element, filters);
  const findings = all(".finding");
  const shown = findings.filter((finding) => !finding.hidden).length;
  all("#filter output")[0].textContent = String(filters) === "" ? "" : `${shown} of ${findings.length} findings match.`;
}

/** @returns {void} */
function keepFiltersInAddress() {
  const address = new URL(location.href);
  address.search = String(chosenFilters());
  address.hash = "";
  history.replaceState(null, "", address);
}

/** Builds the body of an operator's card, which until now was text. @param {Element} details @returns {void} */
function unpack(details) {
  const packed = details.querySelector(":scope > noscript");
  if (packed) packed.outerHTML = String(packed.textContent);
}

/** Shows what the address links to, even if a filter would hide it. @returns {void} */
function openLinked() {
  const target = document.getElementById(location.hash.slice(1));
  const card = target?.closest("details");
  if (!target || !card) return;
  unpack(card);
  card.hidden = false;
  card.open = true;
  target.scrollIntoView();
}

/** A page that was opened from disk knows where its findings are now. @param {HTMLElement} code @returns {void} */
function pointAtFile(code) {
  if (location.protocol !== "file:") return;
  const relative = String(code.dataset.file).split("/").map(encodeURIComponent).join("/");
  const path = decodeURIComponent(new URL(relative, location.href).pathname);
  code.textContent = `tilecheck replay '${path.replaceAll("'", "'\\''")}'`;
}

/** The command is also selected, for a browser that refuses the clipboard. @param {HTMLElement} box @returns {Promise<void>} */
async function copyCommand(box) {
  const [code, button] = box.children;
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(String(code.textContent));
    button.textContent = "Copied";
  } catch {
    button.textContent = "Press Ctrl+C";
  }
}

for (const header of all("#table th")) {
  header.addEventListener("click", () => sortBy(/** @type {HTMLTableCellElement} */ (header)));
}
for (const box of all(".replay")) {
  const [code, button] = /** @type {HTMLCollectionOf<HTMLElement>} */ (box.children);
  pointAtFile(code);
  button.hidden = false;
  button.addEventListener("click", () => copyCommand(box));
}
for (const [name, value] of new URLSearchParams(location.search)) {
  const field = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
  if (field) field.value = value;
}
form.hidden = false;
form.addEventListener("input", () => { applyFilters(); keepFiltersInAddress(); });
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("toggle", (event) => unpack(/** @type {Element} */ (event.target)), true);
addEventListener("hashchange", openLinked);
applyFilters();
openLinked();
)js";

}  // namespace tilecheck
