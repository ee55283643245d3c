/** The cities on this device: putting one there with its lists applied, and taking it away. */

import type { Remote } from "comlink";
import { cities, kept } from "../app/catalogue";
import { type KeptList, type ListReport, boxesOverlap, describeCity } from "../app/extras";
import { notify } from "../app/notices";
import { reloadCity } from "../plan/state/library";
import {
  type CityCopy,
  type CityEntry,
  type Corrections,
  type KeptData,
  dropCity,
  keepCity,
  keptCities,
  keptCity,
  keptCorrections,
} from "../storage/cities";
import { inWorker, isTrap, step } from "./jobs";
import type { Jobs } from "./worker";

/** Sets the cities that a user made apart from any that the site may come to offer. */
export const OWN = "own-";

const VERSION = 2;

/** A city before its lists. One that was made from a list has no file. */
export interface Base {
  entry: CityEntry;
  file?: Uint8Array;
}

export interface Corrected {
  copy: CityCopy;
  corrections?: Corrections;
  reports: ListReport[];
}

export async function correctionsOf(id: string): Promise<Corrections | undefined> {
  const corrections = await keptCorrections(id);
  if (!corrections || corrections.version <= VERSION) return corrections;
  throw new Error("this city's lists were saved by a newer Flaneur, and are left as they are");
}

export async function opened(id: string): Promise<{ base: Base; lists: KeptList[] }> {
  const [copy, corrections] = [await keptCity(id), await correctionsOf(id)];
  if (!copy) throw new Error("this city is not on this device");
  const base = corrections ? { entry: copy.entry, file: corrections.base } : copy;
  return { base, lists: corrections?.lists ?? [] };
}

/** Data that does not apply is passed over, and kept with its fault. */
async function withData(
  jobs: Remote<Jobs>,
  file: Uint8Array,
  all: KeptData[],
): Promise<[Uint8Array, KeptData[]]> {
  const applied: KeptData[] = [];
  for (const { kind, files } of all) {
    const [names, contents] = [files.map(({ name }) => name), files.map(({ bytes }) => bytes)];
    try {
      const [next, remarks] = await jobs.addToCity(file, kind, names, contents);
      file = next;
      applied.push({ kind, files, remarks });
    } catch (error) {
      if (isTrap(error)) throw error;
      applied.push({ kind, files, remarks: [], fault: (error as Error).message });
    }
  }
  return [file, applied];
}

/** Stores nothing. Without a `label` it shows no progress; without `given`, the data stays as it is. */
export async function correct(
  base: Base,
  lists: KeptList[],
  label?: string,
  given?: KeptData[],
): Promise<Corrected> {
  const { entry, file: plain } = base;
  const wanted = given ?? (await correctionsOf(entry.id))?.data ?? [];
  if (plain && lists.length + wanted.length === 0)
    return { copy: { entry, file: plain }, reports: [] };
  const job = async (jobs: Remote<Jobs>): Promise<[Uint8Array, KeptData[], ListReport[]]> => {
    const [listed, reports] = await jobs.applyLists(plain, lists);
    return [...(await withData(jobs, listed, wanted)), reports];
  };
  const [file, data, reports] = await (label ? step(label, job) : inWorker(job));
  const copy = { entry: entry.file ? entry : { ...entry, bytes: file.length }, file };
  return { copy, corrections: { version: VERSION, base: plain, lists, data }, reports };
}

export async function store({ copy, corrections }: Corrected): Promise<void> {
  if (!(await keepCity(copy, corrections))) throw new Error("this browser could not store it");
  kept.value = await keptCities();
}

/** Keeps a new edition of a city, with the lists that the old one had. */
export async function keepEdition(copy: CityCopy, label?: string): Promise<void> {
  await store(await correct(copy, (await correctionsOf(copy.entry.id))?.lists ?? [], label));
}

export function freeId(slug: string): string {
  const isFree = (id: string): boolean => cities.value.every((entry) => entry.id !== id);
  let id = OWN + slug;
  for (let number = 2; !isFree(id); number++) id = `${OWN}${slug}-${number}`;
  return id;
}

/** A map of the same name and place as one that the user added before is its new edition. */
export function entryFor(file: Uint8Array, origin: CityEntry["origin"], id?: string): CityEntry {
  const { name, slug, bounds, date } = describeCity(file);
  const same = kept.value.find(
    (old) => old.name === name && old.bounds && boxesOverlap(old.bounds, bounds),
  );
  return { id: id ?? same?.id ?? freeId(slug), name, bytes: file.length, date, bounds, origin };
}

export async function remove({ id, name }: CityEntry): Promise<void> {
  const [copy, corrections] = [await keptCity(id), await keptCorrections(id)];
  await dropCity(id);
  kept.value = await keptCities();
  if (!copy) return;
  const undo = (): Promise<void> =>
    store({ copy, corrections, reports: [] }).then(() => reloadCity(id));
  const text = `Removed ${name}${corrections ? " and its lists" : ""}. Its trips stay.`;
  notify({ text, lasting: true, action: { label: "Undo", run: undo } });
}
