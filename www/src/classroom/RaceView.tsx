/** A race's rules, and its results: convergence, the spread over seeds, and each best tour. */

import { Download, Flag, Square } from "lucide-preact";
import type { VNode } from "preact";
import { attempt } from "../app/notices";
import { Button } from "../ui/buttons";
import { Amount, Segments } from "../ui/fields";
import { Routes, VIEW } from "./drawing";
import type { Board, RaceRules, Runner, Standings } from "./engine";
import { verdict } from "./state/optimum";
import { syllabus } from "./state/problem";
import { isRacing, rules, saveRace, standings, startRace, stopRace } from "./state/race";

const EQUAL = [
  [false, "Effort"],
  [true, "Time"],
] as const;
/** The chart's plot, and the least distance between two of its labels. */
const PLOT = { left: 62, right: 810, top: 16, bottom: 216, label: 21 };

export function RacePanel(): VNode {
  const now = rules.value;
  const change = (part: Partial<RaceRules>): unknown => (rules.value = { ...rules.value, ...part });
  const methods = syllabus.value?.methods ?? [];
  return (
    <>
      <div class="wrap runners" role="group" aria-label="Solvers">
        {methods.map(({ solver, title }) => {
          const runs = now.solvers.includes(solver);
          const solvers = runs
            ? now.solvers.filter((other) => other !== solver)
            : [...now.solvers, solver];
          return (
            <Button
              key={solver}
              look="chip"
              pressed={runs}
              label={`${solver}: ${title}`}
              onClick={() => change({ solvers })}
            >
              {runs && "✓ "}
              {solver}
            </Button>
          );
        })}
      </div>
      <Segments
        label="Equal"
        value={now.isTimed}
        options={EQUAL}
        onChange={(isTimed) => change({ isTimed, limit: isTimed ? 20 : 200 })}
      />
      <div class="across">
        <Amount
          label={now.isTimed ? "Milliseconds" : "Iterations"}
          required
          min={1}
          value={now.limit}
          max={1_000_000}
          onChange={(limit) => change({ limit })}
        />
        <Amount
          label="Seeds"
          required
          min={1}
          max={200}
          value={now.seeds}
          onChange={(seeds) => change({ seeds })}
        />
      </div>
      <div class="wrap">
        <Button
          look="primary"
          icon={isRacing.value ? Square : Flag}
          onClick={() => (isRacing.value ? stopRace() : attempt(startRace))}
        >
          {isRacing.value ? "Stop" : "Start the race"}
        </Button>
        <Button icon={Download} disabled={!standings.value?.finished} onClick={saveRace}>
          Save CSV
        </Button>
      </div>
    </>
  );
}

function Convergence({ checkpoints, runners, rules }: Standings & { rules: RaceRules }): VNode {
  const optimum = verdict.value?.worth;
  const high = Math.max(optimum ?? 0, ...runners.map(({ mean }) => mean));
  const early = runners.map(({ curve }) => curve[Math.floor(curve.length / 8)] ?? 0);
  const low = Math.floor(
    Math.min(
      high - 1,
      Math.max(0.7 * high, Math.min(...early)),
      ...runners.map(({ mean }) => 0.98 * mean),
    ),
  );
  const x = (at: number): number => PLOT.left + (at / rules.limit) * (PLOT.right - PLOT.left);
  const y = (score: number): number =>
    PLOT.bottom - (Math.max(0, score - low) / (high - low)) * (PLOT.bottom - PLOT.top);
  let labelled = -Infinity;
  const ranked = runners
    .map((runner, index) => ({ ...runner, index }))
    .sort((a, b) => b.mean - a.mean);
  return (
    <svg
      class="chart"
      viewBox="0 0 1000 250"
      role="img"
      aria-label="The mean best score as the race goes on. The table below has the final figures."
    >
      <path class="axis" d={`M${PLOT.left} ${PLOT.top}V${PLOT.bottom}H${PLOT.right}`} />
      {[low, high].map((score) => (
        <text key={score} x={PLOT.left - 8} y={y(score) + 6} text-anchor="end">
          {Math.round(score)}
        </text>
      ))}
      <text x={PLOT.left} y={242}>
        Mean best score over time
      </text>
      <text x={PLOT.right} y={242} text-anchor="end">
        {rules.limit} {rules.isTimed ? "ms" : "iterations"}
      </text>
      {optimum !== undefined && (
        <path class="goal" d={`M${PLOT.left} ${y(optimum)}H${PLOT.right}`} />
      )}
      {ranked.map(({ solver, curve, mean, index }) => (
        <g key={solver} class={`runner day-${index % 6} dash-${index % 4}`}>
          <polyline
            points={curve.map((score, at) => `${x(checkpoints[at] ?? 0)},${y(score)}`).join(" ")}
          />
          <polyline
            points={`0,0 34,0`}
            transform={`translate(${PLOT.right + 10} ${(labelled = Math.max(y(mean), labelled + PLOT.label))})`}
          />
          <text x={PLOT.right + 50} y={labelled + 6}>
            {solver}
          </text>
        </g>
      ))}
    </svg>
  );
}

function Spread({ scores, low, high }: { scores: number[]; low: number; high: number }): VNode {
  const counts = new Map<number, number>();
  for (const score of scores) counts.set(score, (counts.get(score) ?? 0) + 1);
  return (
    <svg class="spread" viewBox="0 0 240 40" aria-hidden="true">
      <path class="axis" d="M18 20H222" />
      {[...counts].map(([score, count]) => (
        <circle
          key={score}
          cx={high > low ? 18 + (204 * (score - low)) / (high - low) : 222}
          cy={20}
          r={4 + 12 * Math.sqrt(count / scores.length)}
        />
      ))}
    </svg>
  );
}

function Results({ board, runners }: { board: Board; runners: Runner[] }): VNode {
  const all = runners.flatMap(({ scores }) => scores);
  const [low, high] = [Math.min(...all), Math.max(...all)];
  return (
    <table class="figures results">
      <thead>
        <tr>
          {["Solver", "Mean", "Worst", "Best", `Seeds, ${low} to ${high}`, "Best tour"].map(
            (title, column) => (
              <th key={column}>{title}</th>
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {runners.map(({ solver, title, mean, scores, routes }, index) => (
          <tr key={solver} class={`day-${index % 6}`}>
            <td title={title}>{solver}</td>
            <td>{mean.toFixed(1)}</td>
            <td>{Math.min(...scores)}</td>
            <td>{Math.max(...scores)}</td>
            <td>
              <Spread {...{ scores, low, high }} />
            </td>
            <td>
              <svg class="thumbnail" viewBox={VIEW} aria-hidden="true">
                <Routes board={board} routes={routes} kind="tour" />
              </svg>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function RaceResults({
  board,
  now,
}: {
  board: Board;
  now: Standings & { rules: RaceRules };
}): VNode {
  return (
    <div class="race" tabindex={0} role="group" aria-label="Results">
      <Convergence {...now} />
      <Results board={board} runners={now.runners} />
    </div>
  );
}
