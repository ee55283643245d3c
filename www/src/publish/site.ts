/** A complete site as a zip, made of this site's own files. */

import { Zip, ZipPassThrough } from "fflate";
import { siteFiles } from "../app/later";
import { type Edition, type Files, type Run, cityFiles, encoded, markup } from "./contents";
import { siteBytes, siteText, titledPage } from "./contents";

const MANIFEST = "manifest.webmanifest";

/** Visitors fetch a cached file again only if its revision in the service worker is new. */
function revised(serviceWorker: string, names: string[]): string {
  return names.reduce((text, name) => {
    const entry = new RegExp(`(url:"${name}",revision:)"\\w+"`, "g");
    if (!entry.test(text)) throw new Error(`the service worker does not list ${name}`);
    return text.replace(entry, `$1"${crypto.getRandomValues(new Uint32Array(1)).join()}"`);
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

export async function siteZip(edition: Edition, run: Run): Promise<Blob> {
  const { first, later, icons, serviceWorker } = await siteFiles();
  const { title } = edition;
  const manifest = JSON.parse(await siteText(MANIFEST, run)) as object;
  const own = await siteBytes([...first, ...later, "icon.svg", "files.json"], run);
  return zipped({
    ...own,
    ...Object.fromEntries(Object.entries(icons).map(([name, copy]) => [name, own[copy]])),
    ...(await cityFiles(edition, run)),
    "index.html": encoded(markup(await titledPage(title, run))),
    [MANIFEST]: encoded(JSON.stringify({ ...manifest, name: title, short_name: title })),
    "sw.js": encoded(revised(await siteText(serviceWorker, run), ["index.html", MANIFEST])),
    // GitHub Pages then serves the files as they are.
    ".nojekyll": new Uint8Array(),
  });
}
