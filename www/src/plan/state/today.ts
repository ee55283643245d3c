/** The time in the city, and where the traveller is. */

import { computed, effect, signal } from "@preact/signals";
import { type LatLon, type Moment, standing } from "../../app/core";
import { Cancelled } from "../../app/notices";
import { city } from "./city";
import { trip } from "./trip";

const TICK_MS = 30_000;

export const now = signal<Moment>();

/** The last position that the device gave. */
export const here = signal<LatLon>();

/** The date of a day that is being followed although it is not today. */
export const rehearsed = signal<string>();

/** How the day that is being lived, or rehearsed, stands. */
export const today = computed(() => {
  const shown = trip.value;
  const plan = shown?.itinerary.days.find(({ date }) => date === rehearsed.value);
  const time = shown?.progress?.date === plan?.date ? shown?.progress?.now : undefined;
  const moment = plan ? { date: plan.date, clock: time ?? plan.depart } : now.value;
  const state = shown && moment && standing(shown, moment);
  return state && { ...state, isReal: !plan };
});

export async function readClock(): Promise<void> {
  const moment = await city.value?.planning.ask("moment", Date.now());
  if (moment?.clock !== now.value?.clock || moment?.date !== now.value?.date) now.value = moment;
}

export function keepTime(): void {
  // A tick that is lost with its worker is made up for by the next.
  const tick = (): unknown => readClock().catch(() => undefined);
  effect(() => void tick());
  setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", tick);
}

/** Gives up after `seconds`, also if the browser's question goes unanswered. */
export function findMe(seconds: number, cancel?: AbortSignal): Promise<LatLon> {
  return new Promise((found, failed) => {
    const fail = (cause: string): void => failed(new Error(`your position is unknown: ${cause}`));
    cancel?.addEventListener("abort", () => failed(new Cancelled()));
    setTimeout(() => fail("the device did not answer in time"), seconds * 1000);
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => found((here.value = { lat: coords.latitude, lon: coords.longitude })),
      (error) =>
        fail(error.code === error.PERMISSION_DENIED ? "this site may not ask" : "there is no fix"),
      { enableHighAccuracy: true, maximumAge: TICK_MS },
    );
  });
}
