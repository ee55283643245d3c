/** The one place that knows where the site's files come from. */

import coreAddress from "../../wasm/core/flaneur_bg.wasm?url";

/** A file of the site, by its address relative to the page. */
export async function fetchAsset(address: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(address, options);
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
