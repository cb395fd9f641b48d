/** The page's one style sheet. A server that sends the page can allow it by its hash. */
export const REPORT_STYLE = `
:root { color-scheme: light; --ink: #151515; --faint: #555; --rule: #d2d2d2; --tone: #555; }
.good { --tone: #2a6e1e; }
.bad { --tone: #b1190c; }
.warn { --tone: #845400; }
* { box-sizing: border-box; }
html { font: 14px/1.45 'Red Hat Text', system-ui, 'Segoe UI', Helvetica, Arial, sans-serif; }
body { max-width: 62rem; margin: 0 auto; padding: 2.5rem 1.5rem; color: var(--ink); background: #fff; overflow-wrap: break-word; }
p, dl, dd { margin: 0; }
header { padding-bottom: 1rem; border-bottom: 2px solid var(--ink); }
.product { font-size: .85rem; font-weight: 600; letter-spacing: .08em; text-transform: uppercase; color: var(--faint); }
h1 { margin: .2rem 0; font-size: 2rem; line-height: 1.2; }
h2, main > h3 { margin: 1.8rem 0 .5rem; font-size: 1.25rem; }
h3 { margin: 1.2rem 0 .3rem; font-size: 1.05rem; }
h2 .state { margin-left: .6rem; font-size: 1rem; }
.subtitle, dt, th, footer, .below { color: var(--faint); }
.headlines { display: grid; grid-template-columns: repeat(auto-fit, minmax(11rem, 1fr)); gap: .8rem; margin: 1.4rem 0 1rem; }
.headlines > div { padding: .7rem .9rem; border: 1px solid var(--rule); border-top: 4px solid var(--tone); border-radius: 4px; }
.headlines .value { font-size: 1.55rem; font-weight: 700; line-height: 1.3; color: var(--tone); }
.headlines .plain .value { color: var(--ink); }
.message { font-size: 1.05rem; }
.notice { margin-top: .5rem; font-style: italic; }
.facts { display: grid; grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr)); gap: .5rem 1.2rem; margin-top: .5rem; }
dt, th { font-size: .88rem; }
section { margin-top: 2.2rem; border-top: 2px solid var(--ink); }
section h2 { margin-top: .9rem; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .28rem .9rem .28rem 0; text-align: left; vertical-align: baseline; }
td { overflow-wrap: anywhere; }
th { font-weight: 600; white-space: nowrap; }
th:last-child, td:last-child { padding-right: 0; }
thead { border-bottom: 1px solid var(--ink); }
tbody { border-bottom: 1px solid var(--rule); }
.figure { text-align: right; font-variant-numeric: tabular-nums; }
.figure, .tight, .state, time { white-space: nowrap; }
.below td { padding: 0 0 .45rem 1rem; font-size: .92rem; }
.bar { width: 40%; padding-left: .6rem; }
table[aria-label=Groups] .bar { width: 14%; }
svg { width: 100%; height: .65rem; }
.track { fill: #ececec; }
rect.span { fill: #0f5aa6; }
rect.bad { fill: var(--tone); }
.state { font-weight: 600; color: var(--tone); }
.state.good::before { content: '\\2713\\a0'; }
.state.bad::before { content: '\\2715\\a0'; }
.state.warn::before { content: '!\\a0'; }
pre { margin: .3rem 0 0; padding: .4rem .6rem; border-left: 3px solid var(--rule); background: #f6f6f6; color: var(--ink); font: .85rem/1.4 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap; }
footer { margin-top: 2rem; padding-top: .7rem; border-top: 1px solid var(--rule); font-size: .85rem; }
footer p + p { margin-top: .3rem; }
@page { margin: 15mm 15mm 17mm; @bottom-right { content: 'Page ' counter(page) ' of ' counter(pages); font: 8pt sans-serif; color: #555; } }
@media print {
  html { font-size: 8.8pt; }
  body { max-width: none; padding: 0; }
  .scroll { overflow: visible; }
  h2, h3, thead, .opening { break-after: avoid; }
  tbody, footer, .opening, .facts { break-inside: avoid; }
}
`;
