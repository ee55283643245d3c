import start from "./dist/flaneur.js";

export * from "./dist/flaneur.js";

/**
 * Loads the WebAssembly module. Node cannot fetch a file, so there it is read from the disk.
 * @type {typeof start}
 */
export default async function init(source) {
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (source !== undefined || !files) return start(source);
  const address = new URL("./dist/flaneur_bg.wasm", import.meta.url);
  return start({ module_or_path: await files.readFile(address) });
}
