/** What a planning worker can do, with either Rust module. One plans, and the others only search. */

import type * as Core from "../../wasm/core/flaneur";
import { alive } from "./pulse";

type Rust = Pick<typeof Core, "CityPlanner" | "search"> & {
  init: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>;
};

export interface Planner {
  /** Gives the name of a lock that it holds for as long as it lives. */
  start: (module: WebAssembly.Module) => Promise<string | undefined>;
  openPlanner: (file: Uint8Array) => void;
  ask: (method: keyof Core.CityPlanner, values: unknown[]) => unknown;
  search: (problem: Uint8Array, index: number) => Uint8Array;
}

export function plannerOn({ init, CityPlanner, search }: Rust): Planner {
  let planner: Core.CityPlanner;
  return {
    start: (module) => alive(init({ module_or_path: module })),
    openPlanner: (file) => void (planner = new CityPlanner(file)),
    ask: (method, values) => (planner[method] as (...values: unknown[]) => unknown)(...values),
    search,
  };
}
