/** The Lab's engine: the second module off the page's thread, holding the current data set. */

import { expose } from "comlink";
import init, { type MineOptions, type VisitData, VisitFiles } from "../../../pkg/dist/flaneur";
import { alive } from "../engine/pulse";
import { readVisitFiles } from "./files";

/** All that is needed to make a data set again. */
export interface Recipe {
  source: { files: File[]; paths: string[] } | { visitors: number; seed: number };
  options: MineOptions;
  cityFile?: Uint8Array;
}

/** Of the time, the part that goes on reading the files. */
const READING = 0.5;

let data: VisitData | undefined;

async function read(
  { source, cityFile }: Recipe,
  tell: (share: number) => void,
): Promise<VisitFiles> {
  if ("visitors" in source) {
    if (!cityFile) throw new Error("simulated visitors need a city");
    return VisitFiles.simulated(cityFile, source.visitors, source.seed);
  }
  return readVisitFiles(source.files, source.paths, (share) => tell(READING * share));
}

const engine = {
  start: (module: WebAssembly.Module) => alive(init({ module_or_path: module })),

  async load(recipe: Recipe, tell: (share: number) => void): Promise<void> {
    const onProgress = (share: number): void => tell(READING + (1 - READING) * share);
    data = (await read(recipe, tell)).mine(recipe.options, recipe.cityFile, onProgress);
  },

  ask(method: keyof VisitData, ...values: unknown[]): unknown {
    if (!data) throw new Error("there is no data set yet");
    return (data[method] as (...values: unknown[]) => unknown)(...values);
  },
};

export type Engine = typeof engine;

expose(engine);
