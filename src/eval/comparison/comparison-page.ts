import { escapeUTF8 as text } from 'entities';
import { type Comparison, countOf, pointsOf, type Result, type Row, summaryOf, type Trial } from './comparison.js';
import { rateOf, verdictOf } from './intervals.js';

const MOST_TRIALS_SHOWN = 20;

const STYLE = `
  :root { color-scheme: light dark; --good: light-dark(#0f766e, #4fd1bf); --bad: light-dark(#b42318, #ff9b91); --line: #8884; }
  body { max-width: 1100px; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif; }
  table { width: 100%; border-collapse: collapse; table-layout: fixed; }
  th, td { padding: 8px; border-top: 1px solid var(--line); text-align: start; vertical-align: top; overflow-wrap: anywhere; }
  tbody th { font-weight: 400; }
  small, svg { display: block; }
  svg { width: 100%; height: 12px; overflow: visible; }
  summary { cursor: pointer; }
  li { white-space: pre-wrap; }
  .Better, .passed { color: var(--good); }
  .Worse, .failed { color: var(--bad); }`;

/** One file that loads nothing and runs no script. */
export function pageOf(comparison: Comparison): string {
  const { before, after, rows, all, unpaired } = comparison;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${text(`${before.path} and ${after.path}`)}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<h1>${verdictOf(all.change)}</h1>
<p>${text(summaryOf(comparison))}</p>
<p>A change is clear when its interval leaves out zero. More trials narrow it. Of many scenarios, about one in twenty can seem to change by chance.</p>
<table>
<thead><tr><th>Scenario</th>${headOf('Before', before)}${headOf('After', after)}<th>Change, in points</th></tr></thead>
<tbody>
${[rowOf(all, false), ...rows.map((row) => rowOf(row, true))].join('\n')}
</tbody>
</table>
${unpaired.length > 0 ? `<h2>In only one of the two</h2><ul>${unpaired.map((name) => `<li>${text(name)}</li>`).join('')}</ul>` : ''}
</main>
</body>
</html>
`;
}

function headOf(title: string, { path, models }: Result): string {
  return `<th>${title}<small>${text(path)}</small><small>${text([...new Set(Object.values(models))].join(', '))}</small></th>`;
}

function rowOf({ name, before, after, change }: Row, withTrials: boolean): string {
  const verdict = verdictOf(change);
  const cells = [before, after].map((trials) => `<td>${rateCell(trials)}${withTrials ? trialsOf(trials) : ''}</td>`);
  const interval = `${pointsOf(change.low)} to ${pointsOf(change.high)}`;
  return `<tr><th scope="row" dir="auto">${text(name)}</th>${cells.join('')}<td class="${verdict}">${pointsOf(change.value)}<small>${interval}</small><small>${verdict}</small></td></tr>`;
}

function rateCell(trials: Trial[]): string {
  const count = countOf(trials);
  const { value, low, high } = rateOf(count);
  const [at, from, to] = [value, low, high].map((share) => `${Math.round(share * 100)}%`);
  const mean = (of: (trial: Trial) => number) => trials.reduce((sum, trial) => sum + of(trial), 0) / trials.length;
  const tokensOf = ({ usage }: Trial) =>
    Object.values(usage).reduce((sum, stage) => sum + (stage.inputTokens ?? NaN) + (stage.outputTokens ?? NaN), 0);
  const tokens = Number.isNaN(mean(tokensOf)) ? '' : `, ${Math.round(mean(tokensOf))} tokens`;
  const line = (x1: unknown, x2: unknown, more: string) =>
    `<line x1="${String(x1)}" x2="${String(x2)}" y1="6" y2="6" stroke="currentColor" ${more}/>`;
  return `${count.passed}/${count.total}, ${at} (${from} to ${to})
<svg aria-hidden="true">${line(0, '100%', 'opacity=".2"')}${line(from, to, 'stroke-width="4" opacity=".5"')}<circle cx="${at}" cy="6" r="4" fill="currentColor"/></svg>
<small>${(mean(({ durationMs }) => durationMs) / 1000).toFixed(1)} s${tokens} a trial</small>`;
}

function trialsOf(trials: Trial[]): string {
  const shown = trials.toSorted((a, b) => Number(a.passed) - Number(b.passed)).slice(0, MOST_TRIALS_SHOWN);
  const items = shown.map(({ passed, answers, failures }) => {
    const verdict = passed ? '<b class="passed">Passed</b>' : '<b class="failed">Failed</b>';
    return `<li dir="auto">${verdict} ${text([...answers, ...failures].join('\n'))}</li>`;
  });
  return `<details><summary>Answers</summary><ol>${items.join('')}</ol></details>`;
}
