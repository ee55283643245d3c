/** The table of scores, and a chart of one metric. */

import { Download } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Comparison, type MeanScore, comparisonTable, metrics } from "../../app/extras";
import { Button } from "../../ui/buttons";
import { Select } from "../../ui/fields";
import { saveFile } from "../../ui/files";

/** The metrics that are always in the table. */
const CHIEF = 3;

interface Props {
  found: Comparison;
  current?: string;
  onChoose: (method: string) => void;
}

const figure = (value: number, size = value): string => value.toFixed(size >= 10 ? 1 : 3);

function Score({ score }: { score?: MeanScore | null }): VNode {
  if (!score) return <td class="soft">–</td>;
  return (
    <td>
      {figure(score.mean)} <small>± {figure(score.standardError, score.mean)}</small>
    </td>
  );
}

/** A dot for each mean, on a bar of one standard error each way. */
function Chart({ found, metric, label }: { found: Comparison; metric: string; label: string }) {
  const rows = found.results.flatMap(({ method, scores: { [metric]: score } }) =>
    score ? [{ method, ...score }] : [],
  );
  if (rows.length === 0) return <p class="soft">No trip has a value for this metric.</p>;
  const low = Math.min(...rows.map((row) => row.mean - row.standardError));
  const high = Math.max(...rows.map((row) => row.mean + row.standardError));
  const percent = (length: number): string => `${(100 * length) / (high - low || 1)}%`;
  const spoken = rows.map((row) => `${row.method} ${figure(row.mean)}`).join(", ");
  return (
    <div class="score-chart" role="img" aria-label={`Chart of ${label}: ${spoken}`}>
      {rows.map(({ method, mean, standardError: error }) => (
        <div key={method} title={`${figure(mean)} ± ${figure(error, mean)}`}>
          <span>{method}</span>
          <div class="track">
            <i style={{ left: percent(mean - error - low), width: percent(2 * error) }} />
          </div>
        </div>
      ))}
      <div class="axis">
        <span />
        <div>
          {[low, (low + high) / 2, high].map((value, index) => (
            <small key={index}>{figure(value)}</small>
          ))}
        </div>
      </div>
    </div>
  );
}

export function Scores({ found, current, onChoose }: Props): VNode {
  const all = useMemo(metrics, []);
  const [metric, setMetric] = useState("f1");
  const table = useRef<HTMLDivElement>(null);
  useEffect(() => void table.current?.scrollIntoView({ block: "nearest" }), [found]);
  const shown = all.filter(({ key }, index) => index < CHIEF || key === metric);
  const label = all.find(({ key }) => key === metric)?.label ?? metric;
  return (
    <>
      <div ref={table} class="score-table" tabIndex={0} role="region" aria-label="Scores">
        <table>
          <thead>
            <tr>
              <th scope="col">Method</th>
              {shown.map(({ key, label }) => (
                <th key={key} scope="col">
                  {label}
                </th>
              ))}
              <th scope="col" title="Trip by trip. Less than twice its error may be chance.">
                F1 behind the best
              </th>
            </tr>
          </thead>
          <tbody>
            {found.results.map(({ method, scores, behind }) => (
              <tr key={method} class={method === current ? "current" : ""}>
                <th scope="row">
                  <button
                    type="button"
                    aria-pressed={method === current}
                    onClick={() => onChoose(method)}
                  >
                    {method}
                  </button>
                </th>
                {shown.map(({ key }) => (
                  <Score key={key} score={scores[key]} />
                ))}
                <Score score={behind} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="choosers">
        <Select
          label="Metric"
          value={metric}
          options={all.map(({ key, label }) => [key, label] as const)}
          onChange={setMetric}
        />
        <Button
          icon={Download}
          onClick={() => saveFile("comparison.csv", "text/csv", comparisonTable(found))}
        >
          Save as CSV
        </Button>
      </div>
      <Chart found={found} metric={metric} label={label} />
    </>
  );
}
