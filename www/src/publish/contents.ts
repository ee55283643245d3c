/** What a site and a single file both hold: the page with its title, and the chosen cities. */

import { fetchAsset } from "../app/assets";
import { cities, download } from "../app/catalogue";
import { describeCity } from "../app/extras";
import { OWN } from "../cities/shelf";
import { type CityEntry, keptCity } from "../storage/cities";

export type Files = Record<string, Uint8Array>;

export interface Edition {
  title: string;
  /** The first is the one that visitors see first. */
  cityIds: string[];
}

export interface Run {
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

const CATALOGUE_VERSION = 1;

export const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);

export async function siteText(name: string, { signal }: Run): Promise<string> {
  return (await fetchAsset(name, { signal })).text();
}

export async function siteBytes(names: string[], { signal, onProgress }: Run): Promise<Files> {
  const files: Files = {};
  for (const [index, name] of names.entries()) {
    files[name] = new Uint8Array(await (await fetchAsset(name, { signal })).arrayBuffer());
    onProgress((index + 1) / (names.length + 1));
  }
  return files;
}

export async function titledPage(title: string, run: Run): Promise<Document> {
  const page = new DOMParser().parseFromString(await siteText("index.html", run), "text/html");
  page.title = title;
  return page;
}

export const markup = (page: Document): string =>
  `<!doctype html>\n${page.documentElement.outerHTML}\n`;

/** Visitors' trips name a city by its id, so that must be the same in every export. */
function publicId(id: string, all: string[]): string {
  const plain = id.startsWith(OWN) ? id.slice(OWN.length) : id;
  return all.includes(plain) ? id : plain;
}

/** The folder cities/, with each city as it is on this device, corrections and all. */
export async function cityFiles({ cityIds }: Edition, { signal }: Run): Promise<Files> {
  const [files, entries, credits]: [Files, CityEntry[], string[]] = [{}, [], []];
  for (const listed of cityIds.flatMap((id) => cities.value.filter((entry) => entry.id === id))) {
    const { file: bytes } = (await keptCity(listed.id)) ?? (await download(listed, signal));
    const { date, edition, credit } = describeCity(bytes);
    const { name, languages, dailyCost, visaFree } = listed;
    const id = publicId(listed.id, cityIds);
    const file = `${id.replace(/[^\w-]/g, "_")}.flaneur`;
    const facts = { languages, dailyCost, visaFree };
    entries.push({ id, name, file, bytes: bytes.length, date, edition, ...facts });
    credits.push(`${file}: ${credit}\n`);
    files[`cities/${file}`] = bytes;
  }
  const catalogue = { version: CATALOGUE_VERSION, cities: entries };
  const licence = "\nOn OpenStreetMap data and the ODbL: https://www.openstreetmap.org/copyright\n";
  return {
    ...files,
    "cities/catalogue.json": encoded(`${JSON.stringify(catalogue, undefined, 2)}\n`),
    "cities/LICENSE.txt": encoded(credits.join("") + licence),
  };
}
