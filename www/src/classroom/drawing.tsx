/** The parts of a board's picture. No two kinds differ in colour alone. */

import type { VNode } from "preact";
import type { Board, BoardMark, BoardPin, Frame } from "./engine";

export const [WIDTH, HEIGHT] = [1000, 620];
export const VIEW = `0 0 ${WIDTH} ${HEIGHT}`;
/** From this many places, only marked ones are named. */
export const CROWD = 70;

export function radius({ pins }: Board): number {
  return Math.max(5, Math.min(27, 112 / Math.sqrt(pins.length)));
}

function points({ pins }: Board, nodes: number[]): string {
  return nodes.map((node) => `${pins[node]?.x ?? 0},${pins[node]?.y ?? 0}`).join(" ");
}

export function Routes(props: { board: Board; routes: number[][]; kind: string }): VNode {
  return (
    <g class={props.kind}>
      {props.routes.map((nodes, day) => (
        <polyline key={day} class={`day-${day % 4}`} points={points(props.board, nodes)} />
      ))}
    </g>
  );
}

/** An arrowhead halfway along each leg that has room for one. */
export function Arrows({ board, routes }: { board: Board; routes: number[][] }): VNode {
  const size = radius(board) * 0.55;
  const head = (from?: BoardPin, to?: BoardPin): string => {
    if (!from || !to) return "";
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (length < 6 * size) return "";
    const [x, y] = [(size * (to.x - from.x)) / length, (size * (to.y - from.y)) / length];
    const tip = `${(from.x + to.x) / 2 + x} ${(from.y + to.y) / 2 + y}`;
    return `M${tip}l${-2 * x + 0.8 * y} ${-2 * y - 0.8 * x}l${-1.6 * y} ${1.6 * x}z`;
  };
  const heads = (nodes: number[]): string =>
    nodes.map((node, at) => head(board.pins[node], board.pins[nodes[at + 1] ?? -1])).join("");
  return (
    <g class="arrows">
      {routes.map((nodes, day) => (
        <path key={day} class={`day-${day % 4}`} d={heads(nodes)} />
      ))}
    </g>
  );
}

/** Strokes of like weight share one path, which keeps hundreds of them quick to draw. */
export function Strokes({ board, frame }: { board: Board; frame: Frame }): VNode {
  const paths = new Map<string, { kind: string; width: number; d: string }>();
  for (const { from, to, kind, weight } of frame.strokes) {
    const width = 3 + Math.round(weight * 8) * (kind === "trail" ? 0.16 : 0.07) * radius(board);
    const path = paths.get(kind + width) ?? { kind, width, d: "" };
    paths.set(kind + width, { ...path, d: `${path.d}M${points(board, [from, to])}` });
  }
  const blob = (nodes: number[]): string =>
    nodes.map((node) => `M${points(board, [nodes[0] ?? node, node])}`).join("");
  return (
    <g>
      {frame.clusters.length > 0 && (
        <path
          class="cluster"
          d={frame.clusters.map(blob).join("")}
          stroke-width={3.2 * radius(board)}
        />
      )}
      {[...paths].map(([key, { kind, width, d }]) => (
        <path key={key} class={kind} d={d} stroke-width={width} />
      ))}
    </g>
  );
}

export function Mark({ board, mark }: { board: Board; mark: BoardMark }): VNode | null {
  const [pin, r] = [board.pins[mark.place], radius(board) * 1.35 + 2];
  if (!pin) return null;
  const isCrowded = board.pins.length > CROWD;
  const note = isCrowded ? mark.kind === "chosen" && `${pin.label} ${mark.note}` : mark.note;
  return (
    <g class={`mark ${mark.kind}`} transform={`translate(${pin.x} ${pin.y})`}>
      {mark.kind === "dropped" ? (
        <path d={`M${-r * 0.8} ${r * 0.8}L${r * 0.8} ${-r * 0.8}`} />
      ) : (
        <circle r={r} />
      )}
      {note && <text y={pin.y < r + 28 ? r + 24 : -r - 7}>{note}</text>}
    </g>
  );
}

export function Pin({ pin, r, isNamed }: { pin: BoardPin; r: number; isNamed: boolean }): VNode {
  const [side, font] = [pin.x > WIDTH - 90 ? -1 : 1, Math.max(15, r * 0.95)];
  return (
    <>
      <title>{pin.description}</title>
      {pin.isTerminal ? (
        <path d={`M0 ${-r - 5}l${r + 4} ${r}v${r + 3}h${-2 * r - 8}v${-r - 3}z`} />
      ) : (
        <circle r={r} />
      )}
      {isNamed && !pin.isTerminal && (
        <text class="letter" font-size={r * (pin.label.length > 1 ? 0.95 : 1.15)}>
          {pin.label}
        </text>
      )}
      {isNamed && !pin.isTerminal && (
        <text
          class="points"
          x={side * (r + 5)}
          y={-r * 0.45}
          font-size={font}
          text-anchor={side > 0 ? "start" : "end"}
        >
          {pin.score}
        </text>
      )}
      {isNamed && (pin.isTerminal || pin.window) && (
        <text class="hours" y={r + font} font-size={font * 0.85}>
          {pin.window ?? pin.label}
        </text>
      )}
    </>
  );
}
