/** The solver at work: its main loop, the numbers behind its choice, and its settings. */

import type { VNode } from "preact";
import { Amount, Select } from "../ui/fields";
import { Fold } from "../ui/layout";
import type { Figures, TreeNode } from "./engine";
import { Slider } from "../ui/Slider";
import { frame } from "./state/player";
import { method, restage, staged, syllabus } from "./state/problem";

/** Of the tree, so many levels and so many nodes of a level fit beside the board. */
const [LEVELS, BREADTH] = [3, 5];

function FigureTable({ head, rows, chosen }: Figures): VNode {
  return (
    <table class="figures">
      <thead>
        <tr>
          {head.map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row} aria-current={row === chosen || undefined}>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The most visited nodes of a level, and the one on the path. */
function busiest(level: TreeNode[]): TreeNode[] {
  const rank = (node: TreeNode): number => (node.isOnPath ? Number.MAX_VALUE : node.visits);
  const kept = level.toSorted((a, b) => rank(b) - rank(a)).slice(0, BREADTH);
  return level.filter((node) => kept.includes(node));
}

function Tree({ levels }: { levels: TreeNode[][] }): VNode {
  const shown = levels.slice(-LEVELS).map(busiest);
  const above = levels.slice(0, -LEVELS).map((level) => level.find((node) => node.isOnPath)?.label);
  const at = (level: number, index: number): [number, number] => [
    175 + (index - ((shown[level]?.length ?? 1) - 1) / 2) * 70,
    23 + level * 58,
  ];
  const parent = (level: number): [number, number] =>
    at(level - 1, shown[level - 1]?.findIndex((node) => node.isOnPath) ?? 0);
  const branch = (level: number, index: number): string =>
    `M${parent(level)[0]} ${parent(level)[1] + 21}L${at(level, index)[0]} ${at(level, index)[1] - 21}`;
  return (
    <figure class="tree">
      <figcaption>
        {above.length > 0 ? `${above.join(" › ")} ›` : "The tree: visits × mean"}
      </figcaption>
      <svg viewBox="0 0 350 162" role="img" aria-label="The search tree around this path">
        {shown.flatMap((nodes, level) =>
          nodes.map((node, index) => (
            <g key={`${level} ${index}`} class={node.isOnPath ? "on-path" : ""}>
              {level > 0 && <path d={branch(level, index)} />}
              <g transform={`translate(${at(level, index).join(" ")})`}>
                <rect x={-33} y={-21} width={66} height={42} rx={7} />
                <text y={-3} class="stop">
                  {node.label}
                </text>
                <text y={15}>
                  {node.visits ? `${node.visits}×${node.mean.replace(/^0/, "")}` : node.mean}
                </text>
              </g>
            </g>
          )),
        )}
      </svg>
    </figure>
  );
}

function Workings(): VNode {
  const now = frame.value;
  return (
    <>
      <ol class="loop" aria-label="Main loop">
        {method.value?.lines.map((line, index) => (
          <li key={line} aria-current={index === now?.line ? "step" : undefined}>
            {line}
          </li>
        ))}
      </ol>
      {now && now.tree.length > 0 && <Tree levels={now.tree} />}
      {now?.figures && <FigureTable {...now.figures} />}
    </>
  );
}

export function SolverPanel(): VNode | null {
  if (!staged.value) return null;
  const { setup, values, iterations } = staged.value;
  const solvers = syllabus.value?.methods.map(({ solver, title }) => [solver, title] as const);
  const follows = (): boolean => frame.value?.isEnd ?? false;
  return (
    <>
      <Select
        label="Solver"
        value={setup.solver}
        options={solvers ?? []}
        onChange={(solver) => restage({ solver, values: [], iterations: 0 })}
      />
      <Workings />
      <Fold title="Settings" state={`Seed ${setup.seed}`}>
        {method.value?.parameters.map(({ name, label, explanation, least, most }, index) => (
          <Slider
            key={setup.solver + name}
            {...{ label, least, most }}
            hint={explanation}
            value={values[index] ?? least}
            onChange={(value) => restage({ values: values.with(index, value) }, follows())}
          />
        ))}
        <div class="across">
          <Amount
            label="Seed"
            required
            max={2 ** 32 - 1}
            value={setup.seed}
            onChange={(seed) => restage({ seed }, follows())}
          />
          <Amount
            label="Iterations"
            required
            min={1}
            max={1_000_000}
            value={iterations}
            onChange={(iterations) => restage({ iterations })}
          />
        </div>
      </Fold>
    </>
  );
}
