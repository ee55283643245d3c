/** Plans in workers. A trip is a fixed number of searches, so their number changes no result. */

import type { CityPlanner, Edit, Outcome, Trip } from "../../wasm/core/flaneur";
import { Cancelled } from "../app/notices";
import { type Api, Thread, warmUp } from "./thread";

type Method = Exclude<keyof CityPlanner, symbol | "free">;

export interface Run {
  solver?: string;
  /** Stops the run between two searches. */
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

const MOST_WORKERS = 8;

/** Workers that hold no city. Each starts when a run first has a search for it. */
const helpers = Array.from(
  { length: Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS) - 1 },
  () => new Thread(),
);

/** The planner's worker, and enough helpers for a first plan. */
export function warmUpPlanning(): void {
  warmUp(1 + Math.min(helpers.length, 3));
}

function ask<M extends Method>(
  api: Api,
  method: M,
  ...values: Parameters<CityPlanner[M]>
): Promise<ReturnType<CityPlanner[M]>> {
  return api.ask(method, values) as Promise<ReturnType<CityPlanner[M]>>;
}

export class Planning {
  readonly #lead: Thread;

  constructor(cityFile: Uint8Array) {
    this.#lead = new Thread((api) => api.openPlanner(cityFile));
  }

  ask<M extends Method>(
    method: M,
    ...values: Parameters<CityPlanner[M]>
  ): Promise<ReturnType<CityPlanner[M]>> {
    return this.#lead.run((api) => ask(api, method, ...values));
  }

  /** One edit at a time: the lead worker keeps the problem between `begin` and `finish`. */
  edit(trip: Trip, edit: Edit, run: Run): Promise<Outcome> {
    return this.#lead.run(async (lead) => {
      const [problem, searches] = await ask(lead, "begin", trip, edit, run.solver);
      const tours: Uint8Array[] = [];
      let [taken, done] = [0, 0];
      const work = async (search: (index: number) => Promise<Uint8Array>): Promise<void> => {
        while (taken < searches && !run.signal.aborted) {
          const index = taken++;
          tours[index] = await search(index);
          run.onProgress(++done / searches);
        }
      };
      await Promise.all([
        work((index) => lead.search(problem, index)),
        ...helpers.map((helper) =>
          work((index) => helper.run((api) => api.search(problem, index))),
        ),
      ]);
      if (run.signal.aborted) throw new Cancelled();
      return ask(lead, "finish", tours);
    });
  }

  /** Ends all work at once. The workers start again when next needed. */
  interrupt(): void {
    for (const thread of [this.#lead, ...helpers]) thread.stop();
  }

  close(): void {
    this.#lead.stop();
  }
}
