// The style sheet of the HTML report.
#pragma once

namespace tilecheck {

constexpr const char* kPageStyle = R"css(
:root { color-scheme: light dark; --line: #8885; --soft: #8881; --dim: #59636e;
  --red: #c21f2a; --amber: #8a5a00; --green: #17753a; --violet: #6f42c1; }
@media (prefers-color-scheme: dark) {
  :root { --dim: #a3adb8; --red: #ff8a84; --amber: #e3b341; --green: #5fd47c; --violet: #c9a8ff; }
}
[hidden] { display: none !important; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 1160px; margin: 0 auto; padding: 12px 16px 48px; }
h1 { font-size: 24px; margin: 0; } h2 { font-size: 19px; margin-top: 32px; } h3, h4 { font-size: 15px; margin: 16px 0 6px; }
p, li, summary, h1, .case td { overflow-wrap: anywhere; } p { margin: 6px 0; } a { color: inherit; }
small { color: var(--dim); font-size: inherit; }
:focus-visible { outline: 2px solid Highlight; outline-offset: 2px; }

header { border-left: 8px solid; border-radius: 6px; background: var(--soft); padding: 10px 16px; margin-bottom: 10px; }
header p { color: var(--dim); margin: 0; }
.totals { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 8px; }
.totals a { border: 1px solid var(--line); border-radius: 6px; padding: 6px 12px; text-decoration: none; }
.totals b { display: block; font-size: 22px; }
#problems { border: 1px solid var(--violet); border-radius: 6px; padding: 8px 12px 8px 28px; max-height: 50vh; overflow: auto; }
#problems details { border: none; margin: 0; padding: 0; }

.FAILED, .new, .failed { color: var(--red); } .known { color: var(--amber); }
.PASSED, .fixed, .clean { color: var(--green); } .INCOMPLETE, .incomplete { color: var(--violet); }
.advisory, .edge, .malformed { color: var(--dim); }
.tag { border: 1px solid; border-radius: 10px; font-size: 12px; font-weight: 600; padding: 1px 8px; white-space: nowrap; }

form { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 8px; margin-top: 20px; }
label { display: grid; font-size: 13px; color: var(--dim); } output { grid-column: 1 / -1; color: var(--dim); }
input, select, .replay button { font: inherit; font-size: 15px; min-width: 0; padding: 4px 8px; }

details { border: 1px solid var(--line); border-radius: 6px; margin: 6px 0; padding: 6px 12px; }
details.operator:not([open]), details.finding:not([open]) { content-visibility: auto; contain-intrinsic-size: auto 22px; }
details details { border: none; padding: 0; } summary { cursor: pointer; }
:target { outline: 2px solid Highlight; }
.message { font-weight: 600; } .guide { border-left: 3px solid var(--line); padding-left: 10px; }
pre, code { font: 13px/1.45 ui-monospace, monospace; }
pre, .replay { background: var(--soft); border-radius: 4px; margin: 6px 0; padding: 8px; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; } pre.source { white-space: pre; overflow: auto; max-height: 80vh; }
mark { background: #e5484d38; color: inherit; }
.replay { display: flex; gap: 8px; align-items: center; } .replay code { flex: 1; overflow-wrap: anywhere; }
ul.inline { display: flex; flex-wrap: wrap; gap: 4px 20px; list-style: none; margin: 0; padding: 0; }
img { max-width: 100%; background: white; border-radius: 4px; }

.scroll { overflow: auto; max-height: 70vh; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 10px; border-bottom: 1px solid var(--line); text-align: left; }
.case { margin: 8px 0; } .case td:not(:last-child) { overflow-wrap: normal; } caption { text-align: left; font-weight: 600; white-space: nowrap; }
#table { width: 100%; white-space: nowrap; } #table :is(th, td):nth-child(n+4) { text-align: right; }
#table th { position: sticky; top: 0; background: Canvas; } #table tbody tr:hover { background: var(--soft); }
th button { background: none; border: none; color: inherit; cursor: pointer; font: inherit; padding: 0; }
th[aria-sort=ascending]::after { content: " \25B2"; } th[aria-sort=descending]::after { content: " \25BC"; }

.charts { display: flex; flex-wrap: wrap; gap: 12px; } figure { margin: 8px 0; width: 520px; max-width: 100%; }
svg { font-size: 11px; } svg text { fill: currentColor; } svg .axis { font-size: 12px; font-weight: 600; }
svg .grid { stroke: var(--line); } svg polyline { fill: none; stroke: var(--dim); }
svg .dots { stroke-width: 6; stroke-linecap: round; stroke-opacity: .8; }
figcaption { font-size: 12px; } figcaption span { margin-right: 10px; }
figcaption i { display: inline-block; width: 9px; height: 9px; border-radius: 50%; margin-right: 4px; }
)css";

}  // namespace tilecheck
