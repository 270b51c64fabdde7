import type { Chart, Exhibits } from './chart.js';
import { escaped, prose, tableHtml } from './html.js';
import { svgOf } from './svg.js';
import { NARROW, WIDE } from './theme.js';

interface Report extends Exhibits {
  readonly heading: string;
  readonly verdict: string;
  readonly partial: boolean;
  readonly command: string;
  readonly version: string;
}

/** The page may load and run nothing, whatever gets into it. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** A table that is too wide becomes a list: each row under its name, with a line for each cell. */
const listed = (table: string): string => `
${table}, ${table} tbody, ${table} tr { display: block; max-width: 36rem }
${table} thead, ${table} td:empty { display: none }
${table} tr { padding: .5rem 0; border-bottom: 1px solid #ddd }
${table} td { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1rem; max-width: none; padding: 0; border: 0 }
${table} td::before { content: attr(data-name); color: #555; font-weight: normal; white-space: normal; text-align: left }
${table} td > span { min-width: 0; margin-left: auto }
${table} .name { font-weight: bold }`;

const STYLE = `
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 Helvetica, Arial, sans-serif;
  color: #1a1a1a; background: #fff; overflow-wrap: break-word }
h1 { font-size: 1.4rem; line-height: 1.35; margin-bottom: .5rem }
h2, summary { font-size: 1rem; font-weight: bold; margin: 2rem 0 .5rem }
summary { cursor: pointer }
.about { color: #555 }
figure, table { margin: 1.5rem 0 }
svg { display: block; max-width: 100%; height: auto; overflow: visible }
.narrow { display: none }
.word { display: inline-block; width: max-content; max-width: 100% }
table { border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .75rem; border-bottom: 1px solid #ddd; text-align: left; max-width: 22rem }
.figure { text-align: right }
td.figure, td.figure .word { white-space: nowrap }
.tight td.figure { white-space: normal }
pre { padding: .75rem; background: #f3f3f3; white-space: pre-wrap; user-select: all }
${listed('.over-wide')}
@media (max-width: 60rem) {
body { margin: 1rem auto }
h1 { font-size: 1.2rem }
.wide { display: none }
.narrow { display: block }
${listed('.over-narrow')}
}
`;

/** The wide drawing comes first, so the page's first SVG element is the one to keep as a file. */
async function figureHtml(chart: Chart): Promise<string> {
  const drawings = [WIDE, NARROW].map(
    async (layout) => `<div class="${layout.name}">${await svgOf(chart, layout)}</div>`,
  );
  return `<figure role="img" aria-label="${escaped(chart.title)}">${(await Promise.all(drawings)).join('')}</figure>`;
}

/** One HTML file that needs nothing else. It holds no script, and nothing that depends on the clock or the machine. */
export async function reportPage(report: Report): Promise<string> {
  const { heading, verdict, partial, command, version, charts, tables, details = {} } = report;
  const [finding, ...remarks] = verdict.split('\n');
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<head>',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<link rel="icon" href="data:,">',
    `<title>${escaped(heading)}</title>`,
    `<style>${STYLE}</style>`,
    '</head>',
    '<body>',
    `<h1>${partial ? 'So far: ' : ''}${prose(finding)}</h1>`,
    ...remarks.map((remark) => `<p>${prose(remark)}</p>`),
    `<p class="about">${prose(heading)}. Every interval is 95%.</p>`,
    ...(await Promise.all(charts.map(figureHtml))),
    '<h2>The figures</h2>',
    ...tables.map(tableHtml),
    ...Object.entries(details).map(
      ([title, table]) => `<details><summary>${escaped(title)}</summary>${tableHtml(table)}</details>`,
    ),
    `<h2>To ${partial ? 'play the whole run' : 'reproduce this'}, with capicu ${escaped(version)}</h2>`,
    `<pre><code>${prose(command)}</code></pre>`,
    '</body>',
    '</html>\n',
  ].join('\n');
}
