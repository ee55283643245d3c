/** The files that a first visit goes without. Once one is used, all are kept for offline use. */

import { prefix } from "../storage/prefix";
import { carried, fetchAsset } from "./assets";

/** The build writes it as files.json. Every name holds a hash of the file's contents. */
export interface SiteFiles {
  first: string[];
  later: string[];
  /** What the single HTML file carries, its script first. */
  portable: string[];
  /** A copy of this version's sw.js. */
  serviceWorker: string;
}

const CACHE = `${prefix}:later`;

export async function siteFiles(): Promise<SiteFiles> {
  return (await fetchAsset("files.json")).json() as Promise<SiteFiles>;
}

/** With `ifUsed`, only brings up to date what an older version kept. */
export async function keepLaterFiles(ifUsed = false): Promise<void> {
  if (carried || !("caches" in globalThis) || (ifUsed && !(await caches.has(CACHE)))) return;
  const cache = await caches.open(CACHE);
  const wanted = (await siteFiles()).later.map((name) => new URL(name, location.href).href);
  const held = (await cache.keys()).map(({ url }) => url);
  await cache.addAll(wanted.filter((url) => !held.includes(url)));
  await Promise.all(held.filter((url) => !wanted.includes(url)).map((url) => cache.delete(url)));
}
