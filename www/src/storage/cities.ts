/** City files kept for offline use. */

import { stored } from "./database";

/** A line of the site's catalogue, or the same facts about a city from elsewhere. */
export interface CityEntry {
  id: string;
  name: string;
  /** Relative to the catalogue. */
  file?: string;
  bytes: number;
  date?: string | null;
}

export interface CityCopy {
  entry: CityEntry;
  file: Uint8Array;
}

export function isCityEntry(value: unknown): value is CityEntry {
  const entry = value as Partial<CityEntry> | null | undefined;
  return typeof entry?.id === "string" && typeof entry.name === "string";
}

export async function keptCities(): Promise<CityEntry[]> {
  return (await stored((database) => database.getAll("cities")))?.filter(isCityEntry) ?? [];
}

export function keptCity(id: string): Promise<CityCopy | undefined> {
  return stored(async (database) => {
    const reading = database.transaction(["cities", "cityFiles"]);
    const entry = await reading.objectStore("cities").get(id);
    const file = await reading.objectStore("cityFiles").get(id);
    return isCityEntry(entry) && file instanceof Uint8Array ? { entry, file } : undefined;
  });
}

/** Replaces the old copy whole or not at all, and says which. */
export async function keepCity({ entry, file }: CityCopy): Promise<boolean> {
  const kept = await stored(async (database) => {
    const writing = database.transaction(["cities", "cityFiles"], "readwrite");
    const write = async (): Promise<void> => {
      await writing.objectStore("cityFiles").put(file, entry.id);
      await writing.objectStore("cities").put(entry, entry.id);
    };
    await Promise.all([write(), writing.done]);
    return true;
  });
  return kept ?? false;
}
