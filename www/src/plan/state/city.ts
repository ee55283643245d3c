/** The open city and its workers. */

import { signal } from "@preact/signals";
import { catalogueFetched, download, keep, published } from "../../app/catalogue";
import type { CitySummary } from "../../app/core";
import { causeOf, report } from "../../app/notices";
import { Planning } from "../../engine/planning";
import { Tiles } from "../../engine/tiles";
import { type CityCopy, type CityEntry, keptCity } from "../../storage/cities";
import { whileBusy } from "./busy";

export interface OpenCity extends CitySummary {
  id: string;
  planning: Planning;
  tiles: Tiles;
}

export const city = signal<OpenCity>();

export function planning(): Planning {
  if (!city.value) throw new Error("this trip's city is not on this device");
  return city.value.planning;
}

async function read({ entry, file }: CityCopy): Promise<OpenCity> {
  performance.mark("city-loaded");
  const planning = new Planning(file);
  try {
    const summary = await planning.ask("summary");
    return { ...summary, name: entry.name, id: entry.id, planning, tiles: new Tiles(file) };
  } catch (error) {
    planning.close();
    throw error;
  }
}

async function listed(id: string): Promise<CityEntry | undefined> {
  await catalogueFetched;
  return published.value.find((entry) => entry.id === id);
}

async function fetchCity(id: string): Promise<OpenCity> {
  const entry = await listed(id);
  if (!entry) throw new Error(`this site has no city called "${id}"`);
  const copy = await whileBusy(`Downloading ${entry.name}`, (signal, onProgress) =>
    download(entry, signal, onProgress).catch((error: unknown) => {
      signal.throwIfAborted();
      throw new Error(`${entry.name} could not be downloaded: are you online? ${causeOf(error)}`);
    }),
  );
  const opened = await read(copy);
  void keep(copy).catch(report);
  return opened;
}

/** Fetches a newer edition for the next start. The kept one stays unless the new one opens. */
async function refresh(old: CityEntry): Promise<void> {
  const entry = await listed(old.id);
  if (!entry || JSON.stringify(entry) === JSON.stringify(old)) return;
  const copy = await download(entry);
  const { planning } = await read(copy);
  planning.close();
  await keep(copy);
}

/** Opens a city without showing it. `afresh` reads it again even if it is the open one. */
export async function loadCity(id: string, afresh = false): Promise<OpenCity> {
  if (!afresh && city.value?.id === id) return city.value;
  const copy = await keptCity(id);
  if (!copy) return fetchCity(id);
  try {
    const opened = await read(copy);
    refresh(copy.entry).catch(() => undefined); // The next start tries again.
    return opened;
  } catch (error) {
    if (await listed(id)) return fetchCity(id);
    throw error;
  }
}

export function showCity(next: OpenCity | undefined): void {
  const old = city.value;
  city.value = next;
  if (old === next) return;
  old?.planning.close();
  old?.tiles.close();
}
