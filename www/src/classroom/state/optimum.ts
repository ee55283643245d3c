/** The optimum, and the tour that the class builds against it. */

import { computed, effect, signal } from "@preact/signals";
import { attempt } from "../../app/notices";
import { Errand, type Frame, type HandTour, type Verdict, ask } from "../engine";
import { staged } from "./problem";

export const showsOptimum = signal(false);
export const verdict = signal<Verdict>();
export const handDay = signal(0);
export const handTour = signal<HandTour>([]);
export const handFrame = signal<Frame>();

const proving = new Errand();
const problem = computed(() => JSON.stringify(staged.value?.board));
const labels = computed(() => staged.value?.board.pins.map(({ label }) => label).join());

export function toggle(place: number): Promise<void> {
  const day = Math.min(handDay.value, (staged.value?.board.days ?? 1) - 1);
  return attempt(async () => (handTour.value = await ask("toggle", handTour.value, place, day)));
}

effect(() => {
  verdict.value = undefined;
  if (!problem.value || !showsOptimum.value) return proving.stop();
  void attempt(() =>
    proving.run(async (isWanted) => {
      const now = await ask("prove");
      if (isWanted()) verdict.value = now;
      return !now.isFinal;
    }),
  );
});

// A tour by hand outlives a moved place or a new budget, but not a new list of places.
effect(() => {
  void labels.value;
  handTour.value = [];
});

effect(() => {
  const [tour, best] = [handTour.value, verdict.value];
  if (!problem.value) return;
  const optimum = best?.isProved ? best.worth : undefined;
  void attempt(async () => (handFrame.value = await ask("judge", tour, optimum)));
});
