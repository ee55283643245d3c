/** The one place that knows where the site's files come from. */

import coreAddress from "../../wasm/core/flaneur_bg.wasm?url";

/** Set in the single HTML file: where it came from, and the address of each file that it holds. */
export const { carried } = globalThis as {
  carried?: { site?: string; files: Record<string, string> };
};

/** Where other devices can open this site. */
export const siteAddress = carried ? carried.site : new URL(".", location.href).href;

/** A file of the site, by its address relative to the page. */
export async function fetchAsset(address: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(carried?.files[address] ?? address, options);
  if (!response.ok) throw new Error(`${address} could not be fetched (error ${response.status})`);
  return response;
}

/** Compiled once. The page and every worker make their own instance of it. */
export const coreModule: Promise<WebAssembly.Module> = fetchAsset(coreAddress)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

export function spawnWorker(): Worker {
  return new Worker(new URL("../engine/worker.ts", import.meta.url), { type: "module" });
}
