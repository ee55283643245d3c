/**
 * Packs a list of cities into a folder, with its catalogue.json.
 *
 *     node scripts/catalogue.ts LIST FOLDER FLANEUR
 *
 * A city that fails is reported, and keeps the map that the folder already has.
 */

import { execFile } from "node:child_process";
import { createWriteStream, existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { Writable } from "node:stream";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import type { CityEntry } from "../www/src/storage/cities.ts";

interface Source extends Pick<CityEntry, "id" | "name" | "languages" | "dailyCost" | "visaFree"> {
  /** An address, or a file beside the list. With none, the city is one of the built-in ones. */
  extract?: string;
  /** West, south, east, north. */
  box?: number[];
  /** A file of corrections, beside the list. */
  places?: string;
  enrich?: boolean;
}

const BUILT_IN = join(import.meta.dirname, "../www/public/cities");
const DOWNLOAD_MS = 15 * 60 * 1000;

const [list, folder, flaneur] = process.argv.slice(2) as [string, string, string?];
if (!flaneur) throw new Error("usage: catalogue.ts LIST FOLDER FLANEUR");

/** As GitHub's log shows it. A line break would begin another command. */
function warn(text: string): void {
  console.log(
    `::warning::${text
      .trim()
      .replaceAll("%", "%25")
      .replace(/[\r\n]+/g, " ")}`,
  );
}

async function citiesIn<T>(path: string): Promise<T[]> {
  return JSON.parse(await readFile(path, "utf8")).cities;
}

async function entryIn(place: string, id: string): Promise<CityEntry | undefined> {
  const path = join(place, "catalogue.json");
  const entries = existsSync(path) ? await citiesIn<CityEntry>(path) : [];
  return entries.find((entry) => entry.id === id);
}

async function fetched(extract: string, work: string): Promise<string> {
  if (!/^https?:/.test(extract)) return resolve(dirname(list), extract);
  const response = await fetch(extract, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
  if (!response.ok || !response.body) throw new Error(`${extract} gave error ${response.status}`);
  const path = join(work, basename(new URL(extract).pathname) || "extract");
  await response.body.pipeTo(Writable.toWeb(createWriteStream(path)));
  return path;
}

/** Gives the city's file and the date of its map. */
async function packed(source: Source, work: string): Promise<[string, CityEntry["date"]]> {
  const { id, name, extract, box, places, enrich } = source;
  if (!extract) {
    const entry = await entryIn(BUILT_IN, id);
    if (!entry?.file) throw new Error("it has no extract, and is not a built-in city");
    return [join(BUILT_IN, entry.file), entry.date];
  }
  const output = join(work, "city.flaneur");
  const words = ["pack", await fetched(extract, work), "-o", output, `--name=${name}`, "--json"];
  if (box) words.push(`--box=${box.join(",")}`);
  if (places) words.push(`--places=${resolve(dirname(list), places)}`);
  if (enrich) words.push("--enrich");
  const { stdout, stderr } = await promisify(execFile)(flaneur as string, words);
  for (const remark of stderr.split("\n").filter(Boolean)) warn(`${name}: ${remark}`);
  return [output, JSON.parse(stdout).date];
}

async function entryFor(source: Source): Promise<CityEntry | undefined> {
  const { id, name, languages, dailyCost, visaFree } = source;
  const work = await mkdtemp(join(tmpdir(), "flaneur-catalogue-"));
  try {
    if (!/^[\w-]+$/.test(id ?? "") || !name) throw new Error("it needs a name and a plain id");
    const [path, date] = await packed(source, work);
    const [file, bytes] = [`${id}.flaneur`, await readFile(path)];
    await copyFile(path, join(folder, file));
    const edition = crc32(bytes).toString(16).padStart(8, "0");
    return { id, name, file, bytes: bytes.length, date, edition, languages, dailyCost, visaFree };
  } catch (error) {
    const old = await entryIn(folder, id);
    warn(
      `${name ?? id} ${old ? "keeps its last map" : "is left out"}: ${(error as Error).message}`,
    );
    return old;
  } finally {
    await rm(work, { recursive: true });
  }
}

await mkdir(folder, { recursive: true });
const cities: CityEntry[] = [];
for (const source of await citiesIn<Source>(list)) {
  const entry = await entryFor(source);
  if (entry) cities.push(entry);
}
if (cities.length === 0) throw new Error("no city could be packed");
const catalogue = JSON.stringify({ version: 1, cities }, undefined, 2);
await writeFile(join(folder, "catalogue.json"), `${catalogue}\n`);
console.log(`The catalogue has ${cities.length} cities.`);
