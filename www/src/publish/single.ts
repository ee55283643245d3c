/** The whole app in one HTML file, which runs from a disk. */

import { siteAddress } from "../app/assets";
import { siteFiles } from "../app/later";
import boot from "./boot.js?raw";
import { type Edition, type Run, cityFiles, markup, siteBytes, titledPage } from "./contents";

async function dataAddress(bytes: Uint8Array): Promise<string> {
  const stream = new Blob([bytes as BlobPart]).stream().pipeThrough(new CompressionStream("gzip"));
  const packed = await new Response(stream).blob();
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("a file could not be packed"));
    reader.readAsDataURL(packed);
  });
}

export async function singleFile(edition: Edition, run: Run): Promise<string> {
  const { portable } = await siteFiles();
  const carried = {
    ...(await siteBytes([...portable, "icon.svg"], run)),
    ...(await cityFiles(edition, run)),
  };
  const files: Record<string, string> = {};
  for (const [name, bytes] of Object.entries(carried)) {
    run.signal.throwIfAborted();
    files[name] = await dataAddress(bytes);
  }
  const page = await titledPage(edition.title, run);
  for (const outside of page.querySelectorAll("script, link")) outside.remove();
  const script = (properties: Partial<HTMLScriptElement>): HTMLScriptElement =>
    Object.assign(page.createElement("script"), properties);
  // Addresses and file names hold no "<", so nothing here can end the script.
  const text = JSON.stringify({ site: siteAddress, files });
  page.body.append(
    script({ id: "carried", type: "application/json", text }),
    script({ type: "module", text: boot }),
  );
  return markup(page);
}
