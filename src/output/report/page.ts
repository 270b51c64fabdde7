import { isNumeric, printable, type TextTable } from '../table.js';
import type { Chart, Exhibits } from './chart.js';
import { svgOf } from './svg.js';

interface Report extends Exhibits {
  readonly heading: string;
  readonly verdict: string;
  readonly partial: boolean;
  readonly command: string;
  readonly version: string;
}

/** The page may load and run nothing, whatever gets into it. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

const STYLE = `
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 Helvetica, Arial, sans-serif;
  color: #1a1a1a; background: #fff; overflow-wrap: anywhere }
h1 { font-size: 1.4rem; line-height: 1.35; margin-bottom: .5rem }
h2, summary { font-size: 1rem; font-weight: bold; margin: 2rem 0 .5rem }
summary { cursor: pointer }
.about { color: #555 }
.scroll { margin: 1.5rem 0; overflow-x: auto }
svg { display: block; overflow: visible }
table { border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .75rem; border-bottom: 1px solid #ddd; text-align: left; min-width: 2.5rem; max-width: 22rem }
th { overflow-wrap: normal }
.figure { text-align: right; white-space: nowrap }
pre { padding: .75rem; background: #f3f3f3; white-space: pre-wrap; user-select: all }
`;

function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function tableHtml({ header, rows }: TextTable): string {
  const classes = header.map((_, column) => (isNumeric(rows.map((row) => row[column])) ? ' class="figure"' : ''));
  const line = (tag: string, cells: string[]): string =>
    `<tr>${cells.map((cell, column) => `<${tag}${classes[column]}>${escaped(cell)}</${tag}>`).join('')}</tr>`;
  const body = rows.map((cells) => line('td', cells)).join('\n');
  return `<div class="scroll"><table><thead>${line('th', header)}</thead><tbody>\n${body}\n</tbody></table></div>`;
}

async function figureHtml(chart: Chart): Promise<string> {
  return `<figure class="scroll" role="img" aria-label="${escaped(chart.title)}">${await svgOf(chart)}</figure>`;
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
    `<h1>${partial ? 'So far: ' : ''}${escaped(finding)}</h1>`,
    ...remarks.map((remark) => `<p>${escaped(remark)}</p>`),
    `<p class="about">${escaped(heading)}. Every interval is 95%.</p>`,
    ...(await Promise.all(charts.map(figureHtml))),
    '<h2>The figures</h2>',
    ...tables.map(tableHtml),
    ...Object.entries(details).map(
      ([title, table]) => `<details><summary>${escaped(title)}</summary>${tableHtml(table)}</details>`,
    ),
    `<h2>To ${partial ? 'play the whole run' : 'reproduce this'}, with capicu ${escaped(version)}</h2>`,
    `<pre><code>${escaped(command)}</code></pre>`,
    '</body>',
    '</html>\n',
  ].join('\n');
}
