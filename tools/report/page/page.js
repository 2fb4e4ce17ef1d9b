// The script of the HTML report. The page is whole without it; it adds sorting, filters and copy buttons.
//
// The address holds all that the reader has chosen: the filters in its query, and the linked card after its "#". Every
// action changes the address first and then calls showAddress, so Back, Forward and a reload all show the same.
"use strict";

const form = /** @type {HTMLFormElement} */ (document.getElementById("filter"));
const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (all("#filter [name]"));

/** @type {Map<HTMLElement, string>} */
const searchedTexts = new Map();

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(selector) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];
}

/**
 * @param {HTMLTableCellElement} header
 * @returns {void}
 */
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

/**
 * The body of an operator's card is the text of a noscript element until it is needed. This builds it.
 * @param {Element} card
 * @returns {void}
 */
function unpack(card) {
  const packed = card.querySelector(":scope > noscript");
  if (packed) packed.outerHTML = String(packed.textContent);
}

/**
 * What a reader can see in the element once it is unfolded, in lower case. It has no markup and no button's label.
 * @param {HTMLElement} element
 * @returns {string}
 */
function searchedText(element) {
  let text = searchedTexts.get(element);
  if (text === undefined) {
    const copy = document.createElement("template");
    copy.innerHTML = element.outerHTML;
    for (const button of copy.content.querySelectorAll("button")) button.remove();
    for (const packed of copy.content.querySelectorAll("noscript")) {
      if (packed.childElementCount === 0) packed.outerHTML = String(packed.textContent);
    }
    text = String(copy.content.textContent).toLowerCase();
    searchedTexts.set(element, text);
  }
  return text;
}

/**
 * An element passes a filter that it has no data for, so a filter on findings leaves the operators in view.
 * @param {HTMLElement} element
 * @param {[string, string][]} filters
 * @returns {boolean}
 */
function passes(element, filters) {
  return filters.every(([name, value]) => {
    if (name === "text") return searchedText(element).includes(value.toLowerCase());
    const values = element.dataset[name];
    return values === undefined || values.split("\n").includes(value);
  });
}

/**
 * A link from another night may ask for a value that this run does not have. The list then gets it as an option, so
 * that the filter is in view and can be taken back.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} value
 * @returns {boolean} Whether this run lacks the value.
 */
function showInField(field, value) {
  let isAbsent = false;
  if (field instanceof HTMLSelectElement) {
    for (const option of field.querySelectorAll(".absent")) option.remove();
    isAbsent = ![...field.options].some((option) => option.value === value);
    if (isAbsent) field.appendChild(new Option(`${value} (not in this run)`, value)).className = "absent";
  }
  if (field.value !== value) field.value = value;
  return isAbsent;
}

/**
 * @param {string} selector
 * @param {string} noun
 * @returns {string} Such as "2 of 5 findings".
 */
function countShown(selector, noun) {
  const elements = all(selector);
  return `${elements.filter((element) => !element.hidden).length} of ${elements.length} ${noun}`;
}

/**
 * Applies the address's filters, and opens the card that it links to, even if a filter would hide that.
 * @returns {void}
 */
function showAddress() {
  const query = new URLSearchParams(location.search);
  /** @type {[string, string][]} */
  const filters = [];
  /** @type {string[]} */
  const remarks = [];
  for (const field of fields) {
    const value = query.get(field.name) || "";
    if (showInField(field, value)) remarks.push(`This run has no ${field.name} "${value}".`);
    if (value !== "") filters.push([field.name, value]);
  }
  for (const element of all("[data-operator]")) element.hidden = !passes(element, filters);

  const target = document.getElementById(location.hash.slice(1));
  const card = target && target.closest("details");
  if (card) {
    if (card.hidden) remarks.push("One of them does not match the filters, and is shown because of the link.");
    unpack(card);
    card.hidden = false;
    card.open = true;
  }
  for (const section of all("section.verdict")) section.hidden = !section.querySelector(".finding:not([hidden])");
  const counts = `Showing ${countShown(".finding", "findings")} and ${countShown("details.operator", "operators")}.`;
  all("#filter output")[0].textContent = filters.length === 0 ? "" : [counts, ...remarks].join(" ");
  if (target) target.scrollIntoView();
}

/** @returns {void} */
function putFiltersInAddress() {
  const address = new URL(location.href);
  address.search = String(new URLSearchParams(
    fields.filter((field) => field.value !== "").map((field) => [field.name, field.value])));
  address.hash = "";
  history.replaceState(null, "", address);
  showAddress();
}

/**
 * The browser would load the page again for a link with other filters, and would do nothing for a link to the present
 * address. Both are followed here instead. A click anywhere in a row of the table follows the row's link.
 * @param {MouseEvent} event
 * @returns {void}
 */
function followLink(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const clicked = /** @type {Element} */ (event.target);
  const link = clicked.closest("a");
  if (!link) {
    const row = clicked.closest("#table tbody tr");
    if (row && String(getSelection()) === "") /** @type {HTMLElement} */ (row.querySelector("a")).click();
    return;
  }
  const setsFilters = String(link.getAttribute("href")).startsWith("?");
  if (!setsFilters && link.href !== location.href) return;
  event.preventDefault();
  if (link.href !== location.href) history.pushState(null, "", link.href);
  showAddress();
}

/**
 * A page that was opened from disk knows where its findings are now.
 * @param {HTMLElement} code
 * @returns {void}
 */
function pointAtFile(code) {
  if (location.protocol !== "file:") return;
  const relative = String(code.dataset.file).split("/").map(encodeURIComponent).join("/");
  const path = decodeURIComponent(new URL(relative, location.href).pathname);
  code.textContent = `tilecheck replay '${path.replaceAll("'", "'\\''")}'`;
}

/**
 * The text is also selected, for a browser that refuses the clipboard.
 * @param {Element} code
 * @param {Element} button
 * @returns {Promise<void>}
 */
async function copyText(code, button) {
  /** @type {Selection} */ (getSelection()).selectAllChildren(code);
  let label = "Copied";
  try {
    await navigator.clipboard.writeText(String(code.textContent));
  } catch {
    label = "Press Ctrl+C";
  }
  for (const other of all(".copy button")) other.textContent = other === button ? label : "Copy";
}

for (const header of all("#table th")) {
  header.addEventListener("click", () => sortBy(/** @type {HTMLTableCellElement} */ (header)));
}
for (const code of all("code[data-file]")) pointAtFile(code);
for (const box of all(".copy")) {
  const [code, button] = /** @type {HTMLCollectionOf<HTMLElement>} */ (box.children);
  button.hidden = false;
  button.addEventListener("click", () => copyText(code, button));
}
form.hidden = false;
form.addEventListener("input", putFiltersInAddress);
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", followLink);
document.addEventListener("toggle", (event) => unpack(/** @type {Element} */ (event.target)), true);
addEventListener("popstate", showAddress);
showAddress();
