/** Keeps the trip on screen saved, and in step with other tabs. */

import { effect } from "@preact/signals";
import type { Trip } from "../../app/core";
import { notify, report } from "../../app/notices";
import { remember } from "../../storage/settings";
import {
  type SavedTrip,
  loadTrip,
  onTripsChanged,
  revisionOf,
  saveTrip,
} from "../../storage/trips";
import { counted } from "./busy";
import { inTurn } from "./editing";
import { commit, past, trip } from "./trip";

/** What storage held of each trip when this tab last read or wrote it. */
const known = new Map<string, { trip: Trip; revision: number }>();

let writing: Promise<void> = Promise.resolve();

export function freshId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function noteSaved(saved: SavedTrip): void {
  known.set(saved.trip.id, saved);
}

/** Settles when everything shown so far is written. */
export function allSaved(): Promise<void> {
  return writing;
}

async function save(next: Trip): Promise<void> {
  const { trip: last, revision = 0 } = known.get(next.id) ?? {};
  const now = trip.peek();
  const isOvertaken = now?.id === next.id && now !== next;
  if (isOvertaken || last === next) return;
  const result = await saveTrip(next, revision);
  if (result === "saved") known.set(next.id, { trip: next, revision: revision + 1 });
  if (result === "conflict") await fork(next);
}

async function fork(mine: Trip): Promise<void> {
  const identity = { id: freshId(), name: `${mine.name} (copy)` };
  if (trip.value?.id === mine.id) trip.value = { ...trip.value, ...identity };
  else await saveTrip({ ...mine, ...identity }, 0);
  const text = `Another tab changed this trip too. Both are kept: this is "${identity.name}".`;
  notify({ text, lasting: true });
}

async function follow(id: string): Promise<void> {
  const mine = known.get(id);
  if (mine?.trip !== trip.value || (await revisionOf(id)) === mine?.revision) return;
  const theirs = await loadTrip(id);
  if (theirs && "trip" in theirs) {
    noteSaved(theirs);
    commit(theirs.trip);
  }
}

function enqueue(job: () => Promise<void>): Promise<void> {
  return (writing = writing.then(job).catch((error) => report(error, "The trip was not saved.")));
}

export function keepSaving(): void {
  effect(() => {
    const shown = trip.value;
    if (!shown) return;
    void counted(enqueue(() => save(shown)));
    queueMicrotask(() => remember("trip", shown.id));
  });
  effect(function () {
    if (past.value.length === 0) return;
    // There is now something to lose. Browsers may refuse, and plain HTTP has no such call.
    void navigator.storage?.persist().catch(() => undefined);
    this.dispose();
  });
  onTripsChanged((id) => inTurn(() => enqueue(() => follow(id))));
}
