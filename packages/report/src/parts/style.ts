import { COLORS } from './chart.js';
import { html } from './html.js';

export const STYLE = html`<style>
:root { --ink: ${COLORS.ink}; --muted: ${COLORS.muted}; --accent: ${COLORS.accent};
  --good: ${COLORS.good}; --bad: ${COLORS.bad}; --line: #dfe5ec; --wash: #f4f7fa; }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 64rem; padding: 2.5rem 1.25rem 4rem; background: #fff;
  color: var(--ink); font: 16px/1.55 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 2rem; line-height: 1.2; letter-spacing: -0.02em; }
h2 { margin: 3rem 0 0.75rem; padding-top: 1.25rem; border-top: 1px solid var(--line);
  font-size: 1.35rem; letter-spacing: -0.01em; }
h3 { margin: 2rem 0 0.25rem; font-size: 1.1rem; }
p, li { max-width: 50rem; }
li { margin: 0.35rem 0; }
a { color: var(--accent); }
code { padding: 0.1em 0.3em; border-radius: 4px; background: #e9eef4; font-size: 0.88em; }
.brand { margin: 0 0 0.4rem; color: var(--accent); font-size: 0.8rem; font-weight: 700;
  letter-spacing: 0.12em; text-transform: uppercase; }
.subtitle { margin: 0.4rem 0 0; color: var(--muted); }
.finding { margin: 1.75rem 0 1.25rem; padding: 1.1rem 1.5rem; border-left: 5px solid var(--accent);
  border-radius: 0 10px 10px 0; background: var(--wash); }
.finding.good { border-color: var(--good); background: #f0f8f3; }
.finding.bad { border-color: var(--bad); background: #fcf3f1; }
.finding p { margin: 0; max-width: none; font-size: 1.25rem; font-weight: 600; line-height: 1.4; }
.finding ul { margin: 0.75rem 0 0; padding-left: 1.2rem; }
.finding li { max-width: none; }
nav { display: flex; flex-wrap: wrap; gap: 0.25rem 1.25rem; font-size: 0.9rem; }
.facts { display: flex; flex-wrap: wrap; gap: 0.75rem; margin: 1.25rem 0; }
.facts div { flex: 1 1 8rem; display: flex; flex-direction: column-reverse; justify-content: flex-end;
  padding: 0.7rem 1rem; border: 1px solid var(--line); border-radius: 10px; }
.facts dt { color: var(--muted); font-size: 0.85rem; }
.facts dd { margin: 0; font-size: 1.4rem; font-weight: 600; }
.note { padding: 0.6rem 1rem; border-radius: 8px; background: #fdf6e3; font-size: 0.93rem; }
.row { display: flex; flex-wrap: wrap; gap: 0 2rem; }
.row > * { flex: 1 1 22rem; min-width: 0; }
figure { margin: 1.5rem 0; }
figure svg { max-width: 100%; height: auto; }
figcaption, caption { max-width: 50rem; color: var(--muted); font-size: 0.88rem; text-align: left; }
caption { padding-top: 0.5rem; caption-side: bottom; }
.table { margin: 1.25rem 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.92rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.4rem 0.65rem; border-bottom: 1px solid var(--line); text-align: left; }
th { border-bottom: 2px solid var(--line); color: var(--muted); font-size: 0.84rem; vertical-align: bottom; }
th.number, td.number { text-align: right; }
td.number { white-space: nowrap; }
td.text:first-child { min-width: 7.5rem; }
td small { display: block; color: var(--muted); font-size: 0.74rem; font-weight: 400; }
td.good { background: #e8f5ed; color: var(--good); font-weight: 600; }
td.bad { background: #fbece8; color: var(--bad); font-weight: 600; }
td.muted { color: var(--muted); }
details { margin: 0.6rem 0; }
summary { color: var(--accent); font-weight: 500; cursor: pointer; }
details.part { padding: 0.6rem 1rem; border: 1px solid var(--line); border-radius: 10px; }
section .finding p { font-size: 1.08rem; }
@media print { nav { display: none; } figure, .table { break-inside: avoid; } }
</style>`;
