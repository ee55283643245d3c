/** The problem with a tour on it. Places are buttons when building by hand and when editing. */

import type { TargetedKeyboardEvent, TargetedPointerEvent, VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { attempt } from "../app/notices";
import { isDark } from "../ui/screen";
import { Arrows, CROWD, HEIGHT, Mark, Pin, Routes, Strokes, VIEW, WIDTH, radius } from "./drawing";
import { type Board, type BoardMark, type Frame, ask } from "./engine";
import { toggle, verdict } from "./state/optimum";
import { edit, mode, selected, staged } from "./state/problem";

type Pointer = TargetedPointerEvent<SVGSVGElement>;

const NUDGES: Record<string, [number, number]> = {
  ArrowLeft: [-10, 0],
  ArrowRight: [10, 0],
  ArrowUp: [0, -10],
  ArrowDown: [0, 10],
};
/** A press that moves less than this, on the board, is no drag. */
const STEADY = 6;

function onBoard(x: number, y: number): { x: number; y: number } {
  const within = (value: number, most: number): number =>
    Math.round(Math.max(0, Math.min(most, value)));
  return { x: within(x, WIDTH), y: within(y, HEIGHT) };
}

function pointOf({ currentTarget, clientX, clientY }: Pointer): { x: number; y: number } {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
    currentTarget.getScreenCTM()?.inverse(),
  );
  return onBoard(x, y);
}

/** The nearest place within a finger's reach. */
function placeAt(board: Board, { x, y }: { x: number; y: number }): number | undefined {
  const misses = board.pins.map((pin) => Math.hypot(pin.x - x, pin.y - y));
  const least = Math.min(...misses);
  return least <= 1.8 * radius(board) + 4 ? misses.indexOf(least) : undefined;
}

function press(place: number): unknown {
  return mode.value === "hand" ? toggle(place) : (selected.value = place);
}

function onKey(event: TargetedKeyboardEvent<SVGGElement>, board: Board, place: number): void {
  const [pin, nudge] = [board.pins[place], mode.value === "edit" && NUDGES[event.key]];
  if (event.key === "Enter" || event.key === " ") press(place);
  else if (pin && nudge)
    void edit({ move: { place, ...onBoard(pin.x + nudge[0], pin.y + nudge[1]) } });
  else return;
  event.preventDefault();
}

function CityMap(): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [source, dark] = [JSON.stringify(staged.value?.setup.source), isDark.value];
  const paint = async (): Promise<void> => {
    const image = await ask("map", dark);
    canvas.current?.getContext("bitmaprenderer")?.transferFromImageBitmap(image);
  };
  useEffect(() => void attempt(paint, "The map could not be drawn."), [source, dark]);
  return <canvas ref={canvas} width={WIDTH} height={HEIGHT} aria-hidden="true" />;
}

function places(board: Board, isLive: boolean): VNode[] {
  const [r, isNamed] = [radius(board), board.pins.length <= CROWD];
  const most = Math.max(1, ...board.pins.map(({ score }) => score));
  return board.pins.map((pin, place) => (
    <g
      key={place}
      class={pin.isTerminal ? "place terminal" : "place"}
      transform={`translate(${pin.x} ${pin.y})`}
      {...(isLive && { role: "button", tabindex: 0, "aria-label": pin.description })}
      onKeyDown={(event) => onKey(event, board, place)}
    >
      <Pin
        pin={pin}
        r={isNamed ? r : r * (0.55 + 0.8 * Math.sqrt(Math.max(0, pin.score) / most))}
        isNamed={isNamed}
      />
    </g>
  ));
}

export function BoardView({ board, frame }: { board: Board; frame?: Frame }): VNode {
  const isLive = mode.value === "hand" || mode.value === "edit";
  const pins = useMemo(() => <g>{places(board, isLive)}</g>, [board, isLive]);
  const drag = useRef<{ place: number; x: number; y: number; isMoving?: boolean }>(undefined);

  const down = (event: Pointer): void => {
    const at = pointOf(event);
    const place = placeAt(board, at);
    if (place !== undefined) press(place);
    if (mode.value !== "edit" || !board.isMovable) return;
    if (place === undefined) void edit({ add: at }).then(() => press(board.pins.length));
    else drag.current = { place, ...at };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const move = (event: Pointer): void => {
    const [held, at] = [drag.current, drag.current && pointOf(event)];
    if (!held || !at) return;
    held.isMoving ||= Math.hypot(at.x - held.x, at.y - held.y) > STEADY;
    if (held.isMoving) void edit({ move: { place: held.place, ...at } });
  };
  const place = mode.value === "edit" ? selected.value : undefined;
  const marks: BoardMark[] =
    place === undefined ? (frame?.marks ?? []) : [{ place, kind: "chosen", note: "" }];
  const drawn = (some: BoardMark[]): VNode => (
    <g aria-hidden="true">
      {some.map((mark) => (
        <Mark key={mark.place} board={board} mark={mark} />
      ))}
    </g>
  );

  return (
    <div class="board" style={{ "--line": `${Math.max(4, radius(board) * 0.3)}px` }}>
      {board.credit && <CityMap />}
      <svg
        viewBox={VIEW}
        class={mode.value}
        role={isLive ? "group" : "img"}
        aria-label={`The places, and a tour of ${frame?.worth ?? 0} points`}
        onPointerDown={isLive ? down : undefined}
        onPointerMove={move}
        onLostPointerCapture={() => (drag.current = undefined)}
      >
        {frame && <Strokes board={board} frame={frame} />}
        {verdict.value && <Routes board={board} routes={verdict.value.routes} kind="optimum" />}
        {frame && <Routes board={board} routes={frame.routes} kind="tour" />}
        {frame && <Arrows board={board} routes={frame.routes} />}
        {drawn(marks.filter(({ kind }) => kind !== "dropped"))}
        {pins}
        {drawn(marks.filter(({ kind }) => kind === "dropped"))}
      </svg>
      {board.credit && <small>{board.credit}</small>}
    </div>
  );
}
