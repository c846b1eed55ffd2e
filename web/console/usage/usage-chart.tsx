import { amountOf, type Measure, MEASURES, type Series, sumOf } from './series.js';

/** Past this many, series share the last colour. */
export const COLOURS = 6;

const DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });
const dayOf = (day: string | undefined) => day && DAY.format(new Date(day));

export function UsageChart({ days, series, measure }: { days: string[]; series: Series[]; measure: Measure }) {
  const others = { name: 'Others', rows: series.slice(COLOURS - 1).flatMap(({ rows }) => rows) };
  const shown = series.length > COLOURS ? [...series.slice(0, COLOURS - 1), others] : series;
  const bars = days.map((day) => {
    const parts = shown.map(({ name, rows }) => ({
      name,
      value: sumOf(
        rows.filter((row) => row.day === day),
        MEASURES[measure],
      ),
    }));
    return { day, parts, total: parts.reduce((sum, { value }) => sum + value, 0) };
  });
  const highest = Math.max(...bars.map(({ total }) => total));

  return (
    <figure className="chart panel" role="img" aria-label={`${measure} by day, at most ${amountOf(highest)}`}>
      <span className="axis">{amountOf(highest)}</span>
      <div className="bars">
        {bars.map(({ day, parts }) => (
          <div key={day}>
            {parts.map(
              ({ name, value }, index) =>
                value > 0 && (
                  <span
                    key={index}
                    data-colour={index}
                    style={{ height: `${(100 * value) / highest}%` }}
                    title={`${dayOf(day)}, ${name}: ${amountOf(value)}`}
                  />
                ),
            )}
          </div>
        ))}
      </div>
      <div className="axis">
        <span>{dayOf(days[0])}</span>
        <span>{dayOf(days.at(-1))} (UTC)</span>
      </div>
    </figure>
  );
}
