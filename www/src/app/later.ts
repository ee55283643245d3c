/** The files that a first visit goes without. Once one is used, all are kept for offline use. */

import { prefix } from "../storage/prefix";
import { carried, fetchAsset } from "./assets";

/** The build writes it as files.json. Every name holds a hash of the file's contents. */
export interface SiteFiles {
  first: string[];
  later: string[];
  /** What the single HTML file carries, its script first. */
  portable: string[];
  /** The name of a hashed copy of each icon. */
  icons: Record<string, string>;
  /** A copy of this version's sw.js. */
  serviceWorker: string;
}

const CACHE = `${prefix}:later`;

export async function siteFiles(): Promise<SiteFiles> {
  return (await fetchAsset("files.json")).json() as Promise<SiteFiles>;
}

/** Of the running version, and of one that waits to take over, perhaps with no network by then. */
async function wantedFiles(): Promise<string[]> {
  const versions = [await siteFiles()];
  for (const name of await caches.keys()) {
    const found = await (await caches.open(name)).matchAll("files.json", { ignoreSearch: true });
    for (const response of found) versions.push((await response.json()) as SiteFiles);
  }
  const names = new Set(versions.flatMap(({ later }) => later));
  return [...names].map((name) => new URL(name, location.href).href);
}

/** With `ifUsed`, only brings up to date what an older version kept. */
export async function keepLaterFiles(ifUsed = false): Promise<void> {
  if (carried || !("caches" in globalThis) || (ifUsed && !(await caches.has(CACHE)))) return;
  const cache = await caches.open(CACHE);
  const wanted = await wantedFiles();
  const held = (await cache.keys()).map(({ url }) => url);
  await Promise.all(wanted.filter((url) => !held.includes(url)).map((url) => cache.add(url)));
  await Promise.all(held.filter((url) => !wanted.includes(url)).map((url) => cache.delete(url)));
}
