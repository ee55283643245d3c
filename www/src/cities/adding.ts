/** The ways in which a map becomes a city on this device. */

import { signal } from "@preact/signals";
import { proxy } from "comlink";
import { download, fetchCatalogue, kept, published } from "../app/catalogue";
import type { Bounds } from "../app/extras";
import { causeOf, notify } from "../app/notices";
import { whileBusy } from "../plan/state/busy";
import { city } from "../plan/state/city";
import { newTrip, reloadCity } from "../plan/state/library";
import type { CityEntry, Origin } from "../storage/cities";
import { step, task } from "./jobs";
import { downloadMap, enrich } from "./services";
import { entryFor, keepEdition } from "./shelf";

/** A file over this size is likely a whole region, so a box is offered first. */
const LARGE_PBF = 40e6;
const NOT_ADDED = "The city was not added.";

/** A city that waits for its box. Without a file, its map is to be downloaded. */
export interface Draft {
  name: string;
  bounds?: Partial<Bounds>;
  file?: File;
}

export const draft = signal<Draft>();
export const wantsEnrichment = signal(false);

async function install(extract: Blob, origin: Origin, name?: string, id?: string): Promise<void> {
  const options = { name: name?.trim() || undefined, bounds: origin.box };
  const packed = await step("Reading the map", (jobs, tell) =>
    jobs.pack(extract, options, proxy(tell)),
  );
  const file = origin.enriched ? await enrich(packed) : packed;
  const entry = entryFor(file, origin, id);
  const isKnown = kept.value.some((old) => old.id === entry.id);
  await keepEdition({ entry, file }, "Applying your lists");
  draft.value = undefined;
  await reloadCity(entry.id);
  if (!id && city.value?.id !== entry.id) await newTrip(entry.id);
  if (isKnown) notify({ text: `${entry.name} has its new map.` });
}

/** Adds the draft's city, cut to `box` if there is one. */
export function addDraft({ name, file }: Draft, box?: Bounds): Promise<void> {
  const enriched = wantsEnrichment.value;
  return task(NOT_ADDED, async () => {
    if (file) return install(file, { kind: "file", box, enriched }, name);
    if (box) return install(await downloadMap(box), { kind: "download", box, enriched }, name);
  });
}

export async function addFile(file: File, cut = false): Promise<void> {
  const waiting = { name: "", file };
  if (cut || (/\.pbf$/i.test(file.name) && file.size > LARGE_PBF)) {
    draft.value = waiting;
    return;
  }
  const origin = { kind: "file", enriched: wantsEnrichment.value } as const;
  await task(NOT_ADDED, () =>
    install(file, origin).catch((error: unknown) => {
      if (causeOf(error).includes("cut it to a box")) draft.value = waiting;
      throw error;
    }),
  );
}

async function refreshPublished({ id, name }: CityEntry): Promise<void> {
  await fetchCatalogue();
  const entry = published.value.find((entry) => entry.id === id);
  if (!entry) throw new Error("this site no longer offers it");
  const { file } = await whileBusy(`Downloading ${name}`, (stop, tell) =>
    download(entry, stop, tell),
  );
  await step("Checking the map", (jobs, tell) =>
    jobs.pack(new Blob([file as BlobPart]), {}, proxy(tell)),
  );
  await keepEdition({ entry, file }, "Applying your lists");
  await reloadCity(id);
  notify({ text: `${name} is up to date.` });
}

/** From where it first came. A city that came from a file needs the newer `file`. */
export function refresh(entry: CityEntry, file?: File): Promise<void> {
  const { origin, name, id } = entry;
  return task(`${name} was not refreshed, and stays as it was.`, async () => {
    if (!origin) return refreshPublished(entry);
    const extract = file ?? (origin.box && (await downloadMap(origin.box)));
    if (extract) await install(extract, origin, name, id);
  });
}
