/** The cities on offer: those in the site's catalogue, and those kept on this device. */

import { computed, signal } from "@preact/signals";
import {
  type CityCopy,
  type CityEntry,
  isCityEntry,
  keepCity,
  keptCities,
  keptCorrections,
} from "../storage/cities";
import { stored } from "../storage/database";
import { fetchAsset } from "./assets";

const FOLDER = "cities/";
const VERSION = 1;

export const published = signal<CityEntry[]>([]);
export const kept = signal<CityEntry[]>([]);

/** The first is the site's own default. */
export const cities = computed(() => [
  ...published.value,
  ...kept.value.filter(({ id }) => !published.value.some((entry) => entry.id === id)),
]);

function entriesOf(catalogue: unknown): CityEntry[] | undefined {
  const { version, cities } = (catalogue ?? {}) as { version?: unknown; cities?: unknown };
  return version === VERSION && Array.isArray(cities) ? cities.filter(isCityEntry) : undefined;
}

export async function fetchCatalogue(): Promise<void> {
  const response = await fetchAsset(`${FOLDER}catalogue.json`, { cache: "no-cache" });
  const catalogue: unknown = await response.json();
  const entries = entriesOf(catalogue);
  if (!entries) throw new Error(`the site's list of cities is not of version ${VERSION}`);
  published.value = entries;
  await stored((database) => database.put("site", catalogue, "catalogue"));
}

/** Settles once the network has answered or failed. */
export let catalogueFetched: Promise<void> = Promise.resolve();

/** Waits for the network only if nothing is kept: a weak signal must not hold up a start. */
export async function loadCatalogue(): Promise<void> {
  const fetching = fetchCatalogue();
  catalogueFetched = fetching.catch(() => undefined);
  const last = entriesOf(await stored((database) => database.get("site", "catalogue")));
  if (last && published.value.length === 0) published.value = last;
  kept.value = await keptCities();
  if (cities.value.length === 0) await fetching;
}

export async function download(
  entry: CityEntry,
  signal?: AbortSignal,
  onProgress?: (share: number) => void,
): Promise<CityCopy> {
  const response = await fetchAsset(FOLDER + entry.file, { cache: "no-cache", signal });
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      received += chunk.length;
      onProgress?.(Math.min(1, received / entry.bytes));
      stream.enqueue(chunk);
    },
  });
  const file = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  return { entry, file: new Uint8Array(file) };
}

/** The user's lists for the city are applied to its new edition too. */
export async function keep(copy: CityCopy): Promise<void> {
  if (await keptCorrections(copy.entry.id)) {
    const shelf = await import("../cities/shelf");
    return shelf.keepEdition(copy);
  }
  if (await keepCity(copy)) kept.value = await keptCities();
}
