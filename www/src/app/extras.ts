/** The second Rust module: all that planning does not need. Import this file only on demand. */

import init from "../../../pkg/dist/flaneur";
import address from "../../../pkg/dist/flaneur_bg.wasm?url";
import type { Breed } from "../engine/thread";
import { fetchAsset } from "./assets";
import { keepLaterFiles } from "./later";

export * from "../../../pkg/dist/flaneur";

let compiling: Promise<WebAssembly.Module> | undefined;
let starting: Promise<unknown> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  try {
    const bytes = await (await fetchAsset(address)).arrayBuffer();
    keepLaterFiles().catch(() => undefined); // The next start tries again.
    return await WebAssembly.compile(bytes);
  } catch (error) {
    compiling = undefined;
    throw error;
  }
}

/** Compiled once, for workers to make their own instances of. */
export function extrasModule(): Promise<WebAssembly.Module> {
  return (compiling ??= compile());
}

/** Makes this file's other exports usable on the page's own thread. */
export async function startExtras(): Promise<void> {
  const module = await extrasModule();
  await (starting ??= init({ module_or_path: module }));
}

/** For plans by a solver or a method that the first module lacks. */
export async function fullBreed(): Promise<Breed> {
  const module = Promise.resolve(await extrasModule());
  const spawn = (): Worker =>
    new Worker(new URL("../engine/fullWorker.ts", import.meta.url), { type: "module" });
  return { spawn, module };
}
