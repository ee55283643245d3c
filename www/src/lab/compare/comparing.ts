/** The Compare tab's settings and its last result, which outlive a visit to another tab. */

import { computed, signal } from "@preact/signals";
import type { Comparison, QueryKind } from "../../app/extras";
import { report } from "../../app/notices";
import { type DataSet, ask, dataSet, work } from "../data";

export const chosen = signal(["flaneur", "popularity", "random", "perstour", "topic-markov"]);
export const query = signal<QueryKind>("length");
export const sample = signal<number>();
export const isRunning = signal(false);

const last = signal<{ of: DataSet; comparison: Comparison }>();

/** Of the current data set only. */
export const comparison = computed(() =>
  last.value && last.value.of === dataSet.value ? last.value.comparison : undefined,
);

export async function compare(): Promise<void> {
  const of = dataSet.value;
  if (!of) return;
  const protocol = { methods: chosen.value, query: query.value, sample: sample.value };
  isRunning.value = true;
  try {
    last.value = {
      of,
      comparison: await work("Comparing", (tell) => ask("evaluate", protocol, tell)),
    };
    performance.mark("methods-compared");
  } catch (error) {
    report(error);
  } finally {
    isRunning.value = false;
  }
}
