/** Saved trips. Each write names the revision it builds on, so no tab overwrites another's work. */

import { type Trip, readTrip, writeTrip } from "../app/core";
import { causeOf } from "../app/notices";
import { stored } from "./database";
import { prefix } from "./prefix";

interface TripRecord {
  revision: number;
  /** Unix milliseconds. */
  savedAt: number;
  /** The trip in its versioned form. */
  text: string;
}

export interface SavedTrip {
  trip: Trip;
  revision: number;
  savedAt: number;
}

export interface UnreadableTrip {
  id: string;
  cause: string;
}

const CHANNEL = `${prefix}:trips`;
const announcer = new BroadcastChannel(CHANNEL);

/** Tells of each trip that any tab saves or deletes. Gives the function that ends this. */
export function onTripsChanged(listener: (id: string) => unknown): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }: MessageEvent<string>) => listener(data);
  return () => channel.close();
}

function opened(id: string, record: unknown): SavedTrip | UnreadableTrip {
  try {
    const { revision, savedAt, text } = (record ?? {}) as Partial<TripRecord>;
    if (typeof text !== "string" || !revision || !savedAt) throw new Error("it is damaged");
    return { trip: readTrip(text), revision, savedAt };
  } catch (error) {
    return { id, cause: causeOf(error) };
  }
}

/** Cheaper than reading the trip. */
export async function revisionOf(id: string): Promise<unknown> {
  const record = await stored((database) => database.get("trips", id));
  return (record as Partial<TripRecord> | null | undefined)?.revision;
}

export async function loadTrip(id: string): Promise<SavedTrip | UnreadableTrip | undefined> {
  const record = await stored((database) => database.get("trips", id));
  return record === undefined ? undefined : opened(id, record);
}

/** The last saved comes first. */
export async function loadTrips(): Promise<{ saved: SavedTrip[]; unreadable: UnreadableTrip[] }> {
  const ids = (await stored((database) => database.getAllKeys("trips"))) ?? [];
  const all = (await Promise.all(ids.map(loadTrip))).filter((entry) => entry !== undefined);
  return {
    saved: all.filter((entry) => "trip" in entry).sort((a, b) => b.savedAt - a.savedAt),
    unreadable: all.filter((entry) => "cause" in entry),
  };
}

/** `revision` is 0 for a new trip. Nothing is written over any other revision. */
export async function saveTrip(
  trip: Trip,
  revision: number,
): Promise<"saved" | "conflict" | undefined> {
  const record: TripRecord = { revision: revision + 1, savedAt: Date.now(), text: writeTrip(trip) };
  return stored(async (database) => {
    const { store, done } = database.transaction("trips", "readwrite");
    const write = async (): Promise<"saved" | "conflict"> => {
      const old = (await store.get(trip.id)) as Partial<TripRecord> | null | undefined;
      if (old !== undefined && old?.revision !== revision) return "conflict";
      await store.put(record, trip.id);
      return "saved";
    };
    const [result] = await Promise.all([write(), done]);
    if (result === "saved") announcer.postMessage(trip.id);
    return result;
  });
}

export async function deleteTrip(id: string): Promise<void> {
  await stored((database) => database.delete("trips", id));
  announcer.postMessage(id);
}
