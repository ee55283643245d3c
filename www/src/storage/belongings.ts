/** What a backup holds besides trips and profiles: the user's own cities, lists, data and studies. */

import { type Belonging, CityPlanner } from "../app/core";
import {
  type CityCopy,
  type Corrections,
  isCityEntry,
  keepCity,
  keptCities,
  keptCity,
  keptCorrections,
} from "./cities";
import { prefix } from "./prefix";
import { locally } from "./settings";

/** The keys of local storage, after the prefix, that hold something made by hand. */
const MADE = /^(study:|answers:|last-traveller-|last-title$)/;
/** As many as a call may have arguments. */
const CHUNK = 0x8000;

type WholeCity = CityCopy & { corrections?: Corrections };

function write(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => {
    if (!(part instanceof Uint8Array)) return part;
    let letters = "";
    for (let at = 0; at < part.length; at += CHUNK) {
      letters += String.fromCharCode(...part.subarray(at, at + CHUNK));
    }
    return { $base64: btoa(letters) };
  });
}

function read(text: string): unknown {
  return JSON.parse(text, (_, part: { $base64?: unknown } | null) => {
    if (typeof part?.$base64 !== "string") return part;
    const letters = atob(part.$base64);
    return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  });
}

/** Nothing for a city as the site publishes it, which can be downloaded again. */
async function ownCity(id: string): Promise<WholeCity | undefined> {
  const [copy, corrections] = [await keptCity(id), await keptCorrections(id)];
  return copy && (corrections || !copy.entry.file) ? { ...copy, corrections } : undefined;
}

export async function belongings(): Promise<Belonging[]> {
  const all: Belonging[] = [];
  for (const { id, name } of await keptCities()) {
    const city = await ownCity(id);
    if (city) all.push({ kind: "city", name, text: write(city) });
  }
  for (const [key, text] of locally(() => Object.entries<string>(localStorage)) ?? []) {
    const name = key.slice(prefix.length + 1);
    if (key.startsWith(`${prefix}:`) && MADE.test(name)) all.push({ kind: "local", name, text });
  }
  return all;
}

function openCity({ name, text }: Belonging): WholeCity {
  try {
    const city = read(text) as WholeCity;
    if (!isCityEntry(city.entry)) throw new Error("it has no name");
    new CityPlanner(city.file).free();
    return city;
  } catch (error) {
    throw new Error(`its city ${name} cannot be opened: ${(error as Error).message}`, {
      cause: error,
    });
  }
}

/** A city that differs from the user's own of that id goes beside it. */
async function restoreCity({ entry, file, corrections }: WholeCity): Promise<boolean> {
  for (let old; (old = await ownCity(entry.id));) {
    if (write([old.file, old.corrections]) === write([file, corrections])) return false;
    const [id, name] = [`${entry.id}-restored`, `${entry.name} (restored)`];
    entry = { ...entry, id, name, file: undefined, origin: entry.origin ?? { kind: "file" } };
  }
  if (await keepCity({ entry, file }, corrections)) return true;
  throw new Error(`this browser could not store ${entry.name}`);
}

function restoreLocal({ name, text }: Belonging): boolean {
  const key = `${prefix}:${name}`;
  if (!MADE.test(name) || localStorage.getItem(key) !== null) return false;
  localStorage.setItem(key, text);
  return true;
}

/** Adds what is not here, once every city has been found whole, and says how much that was. */
export async function restoreBelongings(
  all: Belonging[],
): Promise<{ cities: number; others: number }> {
  let cities = 0;
  for (const city of all.filter(({ kind }) => kind === "city").map(openCity)) {
    if (await restoreCity(city)) cities += 1;
  }
  const others = locally(() => all.filter((one) => one.kind === "local" && restoreLocal(one)));
  return { cities, others: others?.length ?? 0 };
}
