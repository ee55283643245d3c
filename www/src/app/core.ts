/** The Rust module on the page's own thread: the map, formats and local storage. */

import init from "../../wasm/core/flaneur";
import { coreModule } from "./assets";

export * from "../../wasm/core/flaneur";

export async function startCore(): Promise<void> {
  await init({ module_or_path: await coreModule });
}
