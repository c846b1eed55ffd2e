import type { Report, ScenarioReport, Trial } from './report.js';

/** JUnit XML: a suite for each file, and a test case for each trial. */
export function junitOf(report: Report): string {
  const files = [...new Set(report.scenarios.map(({ file }) => file))];
  const suites = files.flatMap((name) => {
    const scenarios = report.scenarios.filter(({ file }) => file === name);
    return [
      `  <testsuite${attributes({ name, ...countsOf(scenarios) })}>`,
      ...scenarios.flatMap(casesOf),
      '  </testsuite>',
    ];
  });
  const root = `<testsuites${attributes({ name: 'tercet scenarios', ...countsOf(report.scenarios) })}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...suites, '</testsuites>', ''].join('\n');
}

function casesOf({ name, file, trials }: ScenarioReport): string[] {
  return trials.map((trial, index) => {
    const title = trials.length > 1 ? `${name} #${index + 1}` : name;
    const open = `<testcase${attributes({ name: title, classname: file, time: trial.durationMs / 1000 })}>`;
    return `    ${open}${failureOf(trial)}</testcase>`;
  });
}

function failureOf({ failures }: Trial): string {
  const [message] = failures;
  return message ? `<failure${attributes({ message })}>${escaped(failures.join('\n'))}</failure>` : '';
}

function countsOf(scenarios: ScenarioReport[]): Record<string, number> {
  const trials = scenarios.flatMap((scenario) => scenario.trials);
  return {
    tests: trials.length,
    failures: trials.filter(({ passed }) => !passed).length,
    time: trials.reduce((total, { durationMs }) => total + durationMs, 0) / 1000,
  };
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(String(value))}"`)
    .join('');
}

/** XML has no way at all to write most control characters. */
function escaped(text: string): string {
  return text
    .replace(/[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, '\uFFFD')
    .replace(/[<>&"\n]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
