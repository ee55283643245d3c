/** The trip on screen, and its history. */

import { batch, computed, signal } from "@preact/signals";
import type { Stop, Trip } from "../../app/core";

const MOST_UNDOS = 100;

export const trip = signal<Trip>();
export const past = signal<Trip[]>([]);
export const future = signal<Trip[]>([]);

/** What the last re-planning changed, until it is dismissed. */
export const changes = signal<string[]>();

const chosenDay = signal(0);

/** The day that the map shows. */
export const day = computed(() =>
  Math.max(0, Math.min(chosenDay.value, (trip.value?.itinerary.days.length ?? 1) - 1)),
);

export function showDay(index: number): void {
  chosenDay.value = index;
}

export interface Located {
  stop: Stop;
  day: number;
  position: number;
}

export function locate(within: Trip, matches: (stop: Stop) => boolean): Located | undefined {
  for (const [day, { stops }] of within.itinerary.days.entries()) {
    const position = stops.findIndex(matches);
    if (stops[position]) return { stop: stops[position], day, position };
  }
  return undefined;
}

function set(next: Trip, before: Trip[], after: Trip[]): void {
  batch(() => {
    trip.value = next;
    past.value = before.slice(-MOST_UNDOS);
    future.value = after;
    changes.value = undefined;
  });
}

/** Shows another trip, with no history. */
export function begin(next: Trip): void {
  set(next, [], []);
}

export function commit(next: Trip): void {
  set(next, trip.value ? [...past.value, trip.value] : [], []);
}

/** A trip's identity is not part of its history. */
function restored(old: Trip, { id, name }: Trip): Trip {
  return { ...old, id, name };
}

export function stepBack(): void {
  const [now, last] = [trip.value, past.value.at(-1)];
  if (now && last) set(restored(last, now), past.value.slice(0, -1), [now, ...future.value]);
}

export function stepForward(): void {
  const [now, [next, ...later]] = [trip.value, future.value];
  if (now && next) set(restored(next, now), [...past.value, now], later);
}
