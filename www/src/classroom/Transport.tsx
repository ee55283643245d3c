/** Play, step and scrub, by button and by a clicker's keys. */

import { ChevronFirst, ChevronLast, Pause, Play, StepBack, StepForward } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { IconButton } from "../ui/buttons";
import {
  SPEEDS,
  frame,
  isPlaying,
  pause,
  seek,
  speed,
  step,
  target,
  togglePlay,
} from "./state/player";

const toEnd = (): unknown => seek(frame.value?.length ?? 0);

/** A clicker sends the page keys, and "b" or "." from its third button. */
const CLICKER: Record<string, () => unknown> = {
  PageDown: () => step(1),
  PageUp: () => step(-1),
  b: togglePlay,
  ".": togglePlay,
};
/** These belong to a slider, a list or a button while it has the focus. */
const KEYBOARD: Record<string, () => unknown> = {
  ArrowRight: () => step(1),
  ArrowDown: () => step(1),
  ArrowLeft: () => step(-1),
  ArrowUp: () => step(-1),
  Home: () => seek(0),
  End: toEnd,
  " ": togglePlay,
};

function onKey(event: KeyboardEvent): void {
  const isIn = (selector: string): boolean =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  if (event.ctrlKey || event.metaKey || event.altKey || isIn("dialog, [type=number]")) return;
  const isTaken = isIn("input, select") || (event.key === " " && isIn("button, summary"));
  const action = CLICKER[event.key] ?? (isTaken ? undefined : KEYBOARD[event.key]);
  if (!action) return;
  event.preventDefault();
  action();
}

function Speeds(): VNode {
  return (
    <div class="field">
      <select
        aria-label="Speed"
        onChange={({ currentTarget }) =>
          (speed.value = SPEEDS[currentTarget.selectedIndex] ?? SPEEDS[0])
        }
      >
        {SPEEDS.map((option) => (
          <option key={option.label} selected={option === speed.value}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

const speeds = <Speeds />;

function Scrubber(): VNode {
  const { iteration = 0, length = 0 } = frame.value ?? {};
  return (
    <>
      <input
        type="range"
        aria-label="Iteration"
        max={length}
        value={target.value ?? iteration}
        onInput={({ currentTarget }) => void seek(currentTarget.valueAsNumber)}
      />
      <span class="count">
        {iteration} / {length}
      </span>
    </>
  );
}

export function Transport(): VNode {
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onKey);
      pause();
    };
  }, []);
  const isBusy = isPlaying.value || target.value !== undefined;
  return (
    <div class="transport" role="group" aria-label="Player">
      <IconButton icon={ChevronFirst} label="To the start" onClick={() => seek(0)} />
      <IconButton icon={StepBack} label="Step back" onClick={() => step(-1)} />
      <IconButton
        icon={isBusy ? Pause : Play}
        label={isBusy ? "Pause" : "Play"}
        onClick={togglePlay}
      />
      <IconButton icon={StepForward} label="Step forward" onClick={() => step(1)} />
      <IconButton icon={ChevronLast} label="To the end" onClick={toEnd} />
      <Scrubber />
      {speeds}
    </div>
  );
}
