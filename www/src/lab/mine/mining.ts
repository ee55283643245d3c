/** What the Mine tab's controls say, and what they do. */

import { signal } from "@preact/signals";
import { cities } from "../../app/catalogue";
import { type MineOptions, usualMineOptions } from "../../app/extras";
import { Cancelled, causeOf } from "../../app/notices";
import { count } from "../../ui/format";
import { cityCopy } from "../cities";
import { dataSet, load } from "../data";
import type { Recipe } from "../worker";

export const options = signal<MineOptions>(usualMineOptions());
/** Empty for none. */
export const cityId = signal("");
export const failure = signal<string>();

/** The last that was given, even if it could not be mined: other settings may mend that. */
let source: Recipe["source"] | undefined;

function titleOf(given: Recipe["source"], city?: string): string {
  if ("visitors" in given) return `Simulated visitors to ${city}`;
  const { files } = given;
  return files.length > 2 ? count(files.length, "file") : files.map(({ name }) => name).join(", ");
}

export async function mine(given = source): Promise<void> {
  if (!(source = given)) return;
  failure.value = undefined;
  try {
    const city = cityId.value ? await cityCopy(cityId.value) : undefined;
    const today = new Date().toISOString().slice(0, 10);
    const recipe = { source, options: { ...options.value, today }, cityFile: city?.file };
    await load({ title: titleOf(source, city?.entry.name), recipe, city });
  } catch (error) {
    if (!(error instanceof Cancelled)) failure.value = `Nothing was mined. ${causeOf(error)}`;
  }
}

let isCityOfSimulation = false;

export function mineFiles(files: File[]): Promise<void> {
  if (isCityOfSimulation) [cityId.value, isCityOfSimulation] = ["", false];
  return mine({ files, paths: files.map((file) => file.webkitRelativePath || file.name) });
}

export function simulate(visitors: number): Promise<void> {
  if (!cityId.value) [cityId.value, isCityOfSimulation] = [cities.value[0]?.id ?? "", true];
  const last = dataSet.value?.recipe.source;
  return mine({ visitors, seed: last && "seed" in last ? last.seed + 1 : 1 });
}

export function chooseCity(id: string): Promise<void> {
  [cityId.value, isCityOfSimulation] = [id, false];
  return mine();
}

export function set(change: MineOptions): Promise<void> {
  options.value = { ...options.value, ...change };
  return mine();
}
