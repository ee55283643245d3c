/** City files kept for offline use. */

import type { Bounds, CityFacts, KeptList, Supplement } from "../app/extras";
import { stored } from "./database";

/** A line of the site's catalogue, or the same facts about a city from elsewhere. */
export interface CityEntry extends CityFacts {
  id: string;
  name: string;
  /** Relative to the catalogue. */
  file?: string;
  bytes: number;
  date?: string | null;
  /** Changes whenever the file does. */
  edition?: string;
  /** These two are set only on a city that the user made. */
  origin?: Origin;
  bounds?: Bounds;
}

/** How a city was made, so that it can be made again. */
export interface Origin {
  kind: "download" | "file" | "list";
  box?: Bounds;
  enriched?: boolean;
}

export interface Corrections {
  version: number;
  /** The city's file before the lists. A city that was made from a list has none. */
  base?: Uint8Array;
  lists: KeptList[];
  /** Applied after the lists. Version 1 has none. */
  data?: KeptData[];
}

export interface KeptData {
  kind: Supplement;
  files: { name: string; bytes: Uint8Array }[];
  remarks: string[];
  /** Why it does not apply to the city as it now is. */
  fault?: string;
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

export function keptCorrections(id: string): Promise<Corrections | undefined> {
  return stored((database) => database.get("corrections", id) as Promise<Corrections | undefined>);
}

const STORES = ["cities", "cityFiles", "corrections"] as const;

export async function dropCity(id: string): Promise<void> {
  await stored((database) => {
    const writing = database.transaction(STORES, "readwrite");
    return Promise.all([
      ...STORES.map((name) => writing.objectStore(name).delete(id)),
      writing.done,
    ]);
  });
}

/** Replaces the old copy and its corrections whole or not at all, and says which. */
export async function keepCity(
  { entry, file }: CityCopy,
  corrections?: Corrections,
): Promise<boolean> {
  const kept = await stored(async (database) => {
    const writing = database.transaction(STORES, "readwrite");
    const write = async (): Promise<void> => {
      await writing.objectStore("cityFiles").put(file, entry.id);
      await writing.objectStore("cities").put(entry, entry.id);
      const lists = writing.objectStore("corrections");
      await (corrections ? lists.put(corrections, entry.id) : lists.delete(entry.id));
    };
    await Promise.all([write(), writing.done]);
    return true;
  });
  return kept ?? false;
}
