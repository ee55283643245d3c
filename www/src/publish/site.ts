/** A complete site as a zip, made of this site's own files. */

import { Zip, ZipPassThrough } from "fflate";
import { siteFiles } from "../app/later";
import { type Edition, type Files, type Run, cityFiles, encoded, markup } from "./contents";
import { siteBytes, siteText, titledPage } from "./contents";

const MANIFEST = "manifest.webmanifest";
/** Copies under hashed names, which unlike the originals are kept for offline use. */
const ICONS = {
  "icon-192.png": new URL("../../public/icon-192.png", import.meta.url).href,
  "icon-512.png": new URL("../../public/icon-512.png", import.meta.url).href,
};

/** Visitors fetch a cached file again only if its revision in the service worker is new. */
function revised(serviceWorker: string, names: string[]): string {
  return names.reduce((text, name) => {
    const entry = new RegExp(`(url:"${name}",revision:)"\\w+"`, "g");
    if (!entry.test(text)) throw new Error(`the service worker does not list ${name}`);
    return text.replace(entry, `$1"${Date.now()}"`);
  }, serviceWorker);
}

/** Files are stored as they are: that is quick, and a host compresses what it sends. */
function zipped(files: Files): Blob {
  const parts: BlobPart[] = [];
  const zip = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part);
  });
  for (const [name, bytes] of Object.entries(files)) {
    const member = new ZipPassThrough(name);
    zip.add(member);
    member.push(bytes, true);
  }
  zip.end();
  return new Blob(parts);
}

async function icons(run: Run): Promise<Files> {
  const copies = await siteBytes(Object.values(ICONS), run);
  return Object.fromEntries(
    Object.entries(ICONS).map(([name, copy]) => [name, copies[copy]]),
  ) as Files;
}

export async function siteZip(edition: Edition, run: Run): Promise<Blob> {
  const { first, later, serviceWorker } = await siteFiles();
  const { title } = edition;
  const manifest = JSON.parse(await siteText(MANIFEST, run)) as object;
  return zipped({
    ...(await siteBytes([...first, ...later, "icon.svg", "files.json"], run)),
    ...(await icons(run)),
    ...(await cityFiles(edition, run)),
    "index.html": encoded(markup(await titledPage(title, run))),
    [MANIFEST]: encoded(JSON.stringify({ ...manifest, name: title, short_name: title })),
    "sw.js": encoded(revised(await siteText(serviceWorker, run), ["index.html", MANIFEST])),
    // GitHub Pages then serves the files as they are.
    ".nojekyll": new Uint8Array(),
  });
}
