/** Playing, stepping and scrubbing through the run. */

import { effect, signal, untracked } from "@preact/signals";
import { attempt } from "../../app/notices";
import { Errand, type Frame, ask } from "../engine";
import { staged } from "./problem";

export interface Speed {
  label: string;
  perSecond: number;
  /** Whether it counts whole iterations, and not the steps within them. */
  leaps?: boolean;
}

export const SPEEDS: [Speed, ...Speed[]] = [
  { label: "1 step/s", perSecond: 1 },
  { label: "4 steps/s", perSecond: 4 },
  { label: "15 steps/s", perSecond: 15 },
  { label: "60 steps/s", perSecond: 60 },
  { label: "60 iterations/s", perSecond: 60, leaps: true },
  { label: "2,000 iterations/s", perSecond: 2000, leaps: true },
];
/** A frame that comes a little early still takes its step. */
const EARLY = 0.25;

export const frame = signal<Frame>();
export const speed = signal(SPEEDS[0]);
export const isPlaying = signal(false);
/** The iteration that a seek is on its way to. */
export const target = signal<number>();

const errand = new Errand();

export function pause(): void {
  errand.stop();
  isPlaying.value = false;
  target.value = undefined;
}

export function step(moments: number): Promise<void> {
  pause();
  return attempt(async () => (frame.value = await ask("step", moments)));
}

let isSeeking = false;

/** A drag of the scrubber only moves the target of the seek that is under way. */
export async function seek(iteration: number): Promise<void> {
  const isUnderWay = isSeeking && target.value !== undefined;
  if (!isUnderWay) pause();
  target.value = iteration;
  if (isUnderWay) return;
  isSeeking = true;
  await attempt(() =>
    errand.run(async (isWanted) => {
      const aim = target.value ?? 0;
      const now = (frame.value = await ask("seek", aim));
      const goesOn = aim !== target.value || now.iteration < Math.min(aim, now.length);
      if (isWanted() && !goesOn) [target.value, isSeeking] = [undefined, false];
      return goesOn;
    }),
  );
}

export async function play(): Promise<void> {
  if (frame.value?.isEnd) await seek(0);
  pause();
  isPlaying.value = true;
  let [due, last] = [1, performance.now()];
  await attempt(() =>
    errand.run(async (isWanted) => {
      const now = await new Promise<number>(requestAnimationFrame);
      const { perSecond, leaps } = speed.value;
      due = Math.min(due + (Math.max(0, now - last) * perSecond) / 1000, 1 + perSecond / 30);
      last = now;
      const count = Math.floor(due + EARLY);
      if (count === 0 || !isWanted()) return true;
      due -= count;
      const iteration = frame.value?.iteration ?? 0;
      frame.value = await (leaps ? ask("seek", iteration + count) : ask("step", count));
      if (frame.value.isEnd && isWanted()) pause();
      return true;
    }),
  );
}

export function togglePlay(): unknown {
  return isPlaying.value || target.value !== undefined ? pause() : play();
}

effect(() => {
  const now = staged.value;
  untracked(() => {
    if (!now) return;
    pause();
    frame.value = now.frame;
    if (now.follows) void seek(now.frame.length);
  });
});
