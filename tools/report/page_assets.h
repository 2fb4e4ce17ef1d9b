// The style sheet and the script of a campaign's page.
#pragma once

namespace tilecheck {

constexpr const char* kPageStyle = R"css(
:root { color-scheme: light dark; --line: #8884; --soft: #8881; --dim: #777; --red: #d1242f; --amber: #b07000; --green: #1a8540; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 1160px; margin: 0 auto; padding: 8px 24px 48px; }
h1 { font-size: 24px; } h2 { font-size: 19px; margin-top: 32px; } h3 { font-size: 15px; margin: 16px 0 6px; }
p { margin: 6px 0; overflow-wrap: anywhere; } a { color: inherit; }
.totals { display: flex; flex-wrap: wrap; gap: 10px; }
.totals div { flex: 1; min-width: 130px; border: 1px solid var(--line); border-radius: 6px; padding: 8px 14px; }
.totals b { display: block; font-size: 24px; }
.scroll { overflow: auto; max-height: 70vh; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 10px; border-bottom: 1px solid var(--line); text-align: right; white-space: nowrap; }
th { position: sticky; top: 0; background: Canvas; }
th:nth-child(-n+3), td:nth-child(-n+3) { text-align: left; }
th button { all: unset; cursor: pointer; } th button:focus-visible { outline: 2px solid; }
th[aria-sort=ascending]::after { content: " \25B2"; } th[aria-sort=descending]::after { content: " \25BC"; }
tbody tr:hover { background: var(--soft); }
details { border: 1px solid var(--line); border-radius: 6px; margin: 6px 0; padding: 6px 12px; }
details details { border: none; padding: 0; } summary { cursor: pointer; overflow-wrap: anywhere; }
pre, code { font: 13px/1.45 ui-monospace, monospace; }
pre { background: var(--soft); border-radius: 4px; margin: 6px 0; padding: 8px; white-space: pre-wrap; overflow-wrap: anywhere; }
mark { background: #d1242f30; color: inherit; } small { color: var(--dim); font-size: inherit; }
.tag { border: 1px solid; border-radius: 10px; font-size: 12px; font-weight: 600; padding: 1px 8px; }
.new { color: var(--red); } .known { color: var(--amber); } .fixed, .clean { color: var(--green); } .incomplete { color: #8250df; }
svg { max-width: 100%; font-size: 11px; } svg text { fill: currentColor; } svg .axis { font-size: 12px; font-weight: 600; }
svg path { stroke: var(--line); } svg polyline { fill: none; stroke: var(--dim); } svg circle { fill-opacity: .75; }
)css";

constexpr const char* kPageScript = R"js(
/** @param {HTMLTableCellElement} header @returns {void} */
function sortBy(header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of document.querySelectorAll("th")) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  /** @type {(row: HTMLTableRowElement) => HTMLTableCellElement} */
  const cell = (row) => row.cells[header.cellIndex];
  /** @type {(a: HTMLElement, b: HTMLElement) => number} */
  const compare = (a, b) => a.dataset.value === undefined
    ? String(a.textContent).localeCompare(String(b.textContent))
    : Number(a.dataset.value) - Number(b.dataset.value);
  const body = document.getElementsByTagName("tbody")[0];
  body.append(...[...body.rows].sort((a, b) => sign * compare(cell(a), cell(b))));
}
/** @returns {void} */
function openLinked() {
  document.getElementById(location.hash.slice(1))?.setAttribute("open", "");
}
for (const header of document.querySelectorAll("th")) header.addEventListener("click", () => sortBy(header));
addEventListener("hashchange", openLinked);
openLinked();
)js";

}  // namespace tilecheck
