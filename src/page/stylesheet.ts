import { verbatim } from './html';

/** A tone's class sets --tone and --wash, and each component takes its colour from those. */
export const STYLESHEET = verbatim`
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #0b0d12);
  --card: light-dark(#fff, #13161d);
  --inset: light-dark(#f1f3f6, #1c2029);
  --line: light-dark(#e2e5eb, #262b36);
  --faint: light-dark(#b4bbc8, #4b5364);
  --muted: light-dark(#5a6374, #99a2b3);
  --ink: light-dark(#151922, #e9ecf2);
  --accent: light-dark(#4f46d6, #a3a1ff);
  --mono: ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "Liberation Mono", monospace;
}
[data-theme=light] { color-scheme: light }
[data-theme=dark] { color-scheme: dark }
.good { --tone: light-dark(#0f7547, #52d195); --mark: light-dark(#22a56a, #3dbd81); --wash: light-dark(#e6f6ee, #12271f) }
.active { --tone: var(--accent); --mark: light-dark(#635bf0, #8783fa); --wash: light-dark(#eeedfe, #1f1f3d) }
.warn { --tone: light-dark(#8a5600, #f0b955); --mark: light-dark(#e29a14, #e0a63a); --wash: light-dark(#fdf3dc, #2c2311) }
.bad { --tone: light-dark(#b9252f, #ff8d8d); --mark: light-dark(#e0434c, #f06a6f); --wash: light-dark(#fdecec, #33181b) }
.quiet { --tone: var(--muted); --mark: var(--faint); --wash: var(--inset) }

* { box-sizing: border-box; margin: 0 }
body {
  max-width: 1240px; margin: auto; padding: 0 28px;
  background: var(--page); color: var(--ink);
  font: 14px/1.5 Inter, system-ui, -apple-system, "Segoe UI", sans-serif;
  overflow-wrap: anywhere; -webkit-font-smoothing: antialiased; print-color-adjust: exact;
}
a { color: var(--accent); text-decoration-color: var(--faint); text-underline-offset: 3px }
a:hover { text-decoration-color: currentColor }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; border-radius: 4px }
b, strong { font-weight: 600 }
small { display: block; color: var(--muted); font-size: 12.5px; font-weight: 400 }
code, pre { font: .9em/1.5 var(--mono) }
pre { padding: 10px 12px; border-radius: 8px; background: var(--inset); white-space: pre-wrap }
h3, .label, th { color: var(--muted); font-size: 12px; font-weight: 500 }
.muted, .empty { color: var(--muted) }
footer { display: flex; flex-wrap: wrap; gap: 0 6px; align-items: baseline; padding: 24px 0 40px; color: var(--muted); font-size: 12.5px }
footer time { margin-left: auto }

.masthead { padding-bottom: 22px }
.bar { display: flex; flex-wrap: wrap; gap: 6px 24px; align-items: center; justify-content: space-between; margin-bottom: 22px; padding: 14px 0; border-bottom: 1px solid var(--line) }
.context { font-weight: 500 }
.context::before { content: ""; display: inline-block; width: 10px; height: 10px; margin: 0 11px 0 2px; border-radius: 2px; background: var(--accent); rotate: 45deg }
nav { display: flex; flex-wrap: wrap; gap: 2px 18px }
nav a { padding: 2px 0; color: var(--muted); font-size: 13px; text-decoration: none }
nav a:hover { color: var(--ink) }
.title { display: flex; flex-wrap: wrap; gap: 4px 12px; align-items: center }
h1 { font-size: 27px; font-weight: 650; letter-spacing: -.025em; line-height: 1.25 }
.lead b { color: var(--ink); font-weight: 550 }
.lead { max-width: 86ch; margin-top: 4px; color: var(--muted); font-size: 15px }

.grid { display: flex; flex-wrap: wrap; gap: 14px }
main > * + * { margin-top: 14px }
.panel { flex: 1 1 100%; min-width: 0; padding: 16px 20px 18px; border: 1px solid var(--line); border-radius: 12px; background: var(--card); box-shadow: 0 1px 2px #0000000a; scroll-margin: 14px }
.panel > * + *, details > * + * { margin-top: 12px }
.panel > h3 { margin-top: 18px }
.panel > h3 + * { margin-top: 6px }
.panel > header { display: flex; flex-wrap: wrap; gap: 0 16px; align-items: baseline; justify-content: space-between }
.panel > header p { color: var(--muted); font-size: 12.5px }
h2 { font-size: 14.5px; font-weight: 600; letter-spacing: -.01em }
.quarter h2 { color: var(--muted); font-size: 12.5px; font-weight: 500; letter-spacing: 0 }
.quarter > header + * { margin-top: 4px }
.quarter { flex-basis: 40% }
.remark { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; overflow: hidden; color: var(--muted); font-size: 12.5px }
.quarter > .remark { margin-top: 10px }
article { padding-top: 36px }
article > header { margin-bottom: 16px }
article > header h2 { font-size: 21px }
@media (min-width: 980px) { .half { flex-basis: 40% } .quarter { flex-basis: 22% } }

.stats { display: grid; grid-template-columns: repeat(auto-fit, minmax(128px, 1fr)); gap: 14px 20px }
.figure strong { display: block; color: var(--tone); font-size: 25px; letter-spacing: -.025em; line-height: 1.3 }
.badge { display: inline-block; padding: 1px 9px; border-radius: 11px; background: var(--wash); color: var(--tone); font-size: 12px; font-weight: 500; line-height: 20px; white-space: nowrap }
.command { display: inline-block; padding: 3px 9px; border: 1px solid var(--line); border-radius: 7px; background: var(--inset); color: var(--ink); user-select: all }
.quarter > .command { display: block; margin-top: 8px; padding: 8px 12px; border-color: var(--accent); color: var(--accent); background: light-dark(#f5f4ff, #1a1a33); font-size: 14px; font-weight: 600 }
.notice { padding: 9px 12px; border-radius: 8px; background: var(--wash); color: var(--tone) }
.notice small { color: var(--ink) }
.meter { display: inline-block; width: 56px; height: 5px; margin-right: 8px; border-radius: 3px; background: var(--line); vertical-align: middle; overflow: hidden }
.meter i { display: block; height: 100%; background: var(--mark) }
.panel > .meter { display: block; width: 100%; height: 7px }
.segments { display: flex; gap: 3px; height: 7px }
.segments i { flex: 1; border-radius: 2px; background: var(--mark) }
.segments .quiet { background: var(--line) }
.dense { gap: 0; border-radius: 3px; overflow: hidden }
.dense i { border-radius: 0 }
.facts { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 6px 20px }
.facts dt { color: var(--muted); overflow-wrap: break-word }
.legend { display: flex; flex-wrap: wrap; gap: 2px 16px; color: var(--muted); font-size: 12.5px }
.list li::before { content: ""; display: inline-block; flex: none; width: 8px; height: 8px; border-radius: 50%; background: var(--mark) }
.legend span::before { content: ""; display: inline-block; width: 20px; margin: 0 8px 3px 0; border-top: 2px dashed var(--mark) }
summary { width: fit-content; padding: 2px 0; color: var(--muted); font-size: 13px; cursor: pointer }
summary:hover { color: var(--ink) }

.list { padding: 0; list-style: none }
.list li { position: relative; display: flex; gap: 11px; align-items: baseline; padding: 7px 0 }
.list li + li { border-top: 1px solid var(--line) }
.list li > div { flex: 1; min-width: 0 }
.list li > .muted { max-width: 40%; font-size: 12.5px; text-align: right; font-variant-numeric: tabular-nums }
.timeline li + li { border: 0 }
.timeline li:not(:last-child)::after { content: ""; position: absolute; top: 26px; bottom: -10px; left: 3.5px; border-left: 1px solid var(--line) }

.scroll { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 8px 10px; text-align: left; vertical-align: baseline; white-space: nowrap }
th { padding-top: 0 }
td:empty::before { content: "\2013"; color: var(--muted) }
@media (min-width: 980px) { .panel:not(.half) :is(th, td) + * { padding-left: 32px } }
td { border-top: 1px solid var(--line) }
:is(th, td):first-child { padding-left: 0 }
:is(th, td):last-child { padding-right: 0 }
:is(th, td):not(.text) { width: 1% }
.text { min-width: 150px; white-space: normal; font-variant-numeric: normal }
.note small { width: max-content; max-width: 250px; white-space: normal }
.number { text-align: right }
tr { scroll-margin: 30vh }
tr:target { background: var(--inset) }

.chart { display: grid; grid-template: 132px auto / auto 1fr; gap: 6px 10px; padding-top: 8px; color: var(--muted); font-size: 11.5px; white-space: nowrap }
.scale { display: flex; flex-direction: column; justify-content: space-between; margin: -8px 0; text-align: right }
.bars { display: flex; min-width: 0; border-bottom: 1px solid var(--faint); background: linear-gradient(var(--line) 1px, transparent 0) 0 0 / 100% 50% }
.bars span { display: flex; flex: 1; align-items: end; justify-content: center }
.bars i { width: 70%; max-width: 40px; min-height: 2px; border-radius: 3px 3px 0 0; background: light-dark(#635bf0, #8783fa) }
.bars span:hover { background: #8881 }
.axis { display: flex; grid-column: 2; justify-content: space-between }

.graph { container-type: inline-size; margin-inline: -20px }
.panel > .graph, details > .graph { margin-block: -6px -16px }
.graph svg { display: none; width: 100% }
@container (width >= 900px) { .graph .wide { display: block } }
@container (520px <= width < 900px) { .graph .medium { display: block } }
@container (width < 520px) { .graph .narrow { display: block; max-width: 400px } }
.graph a { text-decoration: none }
.edge { fill: none; stroke: var(--mark, var(--faint)); stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round }
.edge.dashed, .edge.warn { stroke-dasharray: 3 4 }
.node rect { fill: var(--card); stroke: light-dark(#d5d9e1, #323948) }
.node:not(.quiet) rect { fill: var(--wash); stroke: var(--mark); stroke-opacity: .35 }
.node.current rect, a:hover .node rect { stroke: var(--tone); stroke-opacity: 1; stroke-width: 1.75 }
.node circle { fill: var(--mark) }
.node text { fill: var(--ink); font-size: 13px; font-weight: 550 }
.node text:last-child { fill: var(--muted); font-size: 11.5px; font-weight: 400 }

@media (max-width: 619px) {
  body { padding: 0 12px }
  h1 { font-size: 23px }
  .masthead { padding-bottom: 16px }
  .bar { margin-bottom: 14px }
  .bar nav { flex-wrap: nowrap; overflow-x: auto; white-space: nowrap }
  .lead { font-size: 14px }
  .panel { padding: 14px }
  .quarter > .command { padding: 6px 7px; font-size: 11.5px }
  .grid { gap: 10px }
  .graph { margin-inline: -14px }
  thead { display: none }
  table, tbody { display: block }
  tr { display: flex; flex-wrap: wrap; gap: 4px 14px; align-items: baseline; padding: 9px 0 }
  tr + tr { border-top: 1px solid var(--line) }
  tr > td:not(.text) { width: auto; max-width: 100%; white-space: normal }
  td { padding: 0; border: 0 }
  td:empty { display: none }
  td.text { flex: 1 1 100%; order: -1 }
  td.number::before { content: attr(data-label) " "; color: var(--muted); font-size: 12px }
}
@media print {
  :root { color-scheme: light }
  nav { display: none }
  .quarter, .half, tr, li { break-inside: avoid }
}
`;
