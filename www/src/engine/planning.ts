/** Plans in workers. A trip is a fixed number of searches, so their number changes no result. */

import { type CityPlanner, type Edit, type Outcome, type Trip, isBasicSolver } from "../app/core";
import { Cancelled, causeOf } from "../app/notices";
import { type Api, type Breed, Thread, warmUp } from "./thread";

type Method = Exclude<keyof CityPlanner, symbol | "free">;

export interface Run {
  solver?: string;
  /** Stops the run between two searches. */
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

const MOST_WORKERS = 8;

const HELPERS = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS) - 1;

/** The workers for a plan. Helpers hold no city, and each starts when it first has a search to run. */
interface Crew {
  lead: Thread;
  helpers: Thread[];
}

const hire = (breed?: Breed): Thread[] =>
  Array.from({ length: HELPERS }, () => new Thread(undefined, breed));
const usualHelpers = hire();

/** The planner's worker, and enough helpers for a first plan. */
export function warmUpPlanning(): void {
  warmUp(1 + Math.min(HELPERS, 3));
}

function ask<M extends Method>(
  api: Api,
  method: M,
  ...values: Parameters<CityPlanner[M]>
): Promise<ReturnType<CityPlanner[M]>> {
  return api.ask(method, values) as Promise<ReturnType<CityPlanner[M]>>;
}

/** Whether the first module can make it. */
function isBasicEdit(trip: Trip, edit: Edit, solver?: string): boolean {
  const { method } = "request" in edit ? edit.request : trip.request;
  return !method && (!solver || isBasicSolver(solver));
}

export class Planning {
  readonly #open: (api: Api) => Promise<void>;
  readonly #usual: Crew;
  #full?: Crew;

  constructor(cityFile: Uint8Array) {
    this.#open = (api) => api.openPlanner(cityFile);
    this.#usual = { lead: new Thread(this.#open), helpers: usualHelpers };
  }

  /** A question that the first module cannot answer for lack of the methods goes to the second. */
  async ask<M extends Method>(
    method: M,
    ...values: Parameters<CityPlanner[M]>
  ): Promise<ReturnType<CityPlanner[M]>> {
    const question = (api: Api) => ask(api, method, ...values);
    if (!(values[0] as Partial<Trip> | undefined)?.request?.method) {
      try {
        return await this.#usual.lead.run(question);
      } catch (error) {
        if (!causeOf(error).toLowerCase().includes("without the methods")) throw error;
      }
    }
    return (await this.#fullCrew()).lead.run(question);
  }

  /** One edit at a time: the lead worker keeps the problem between `begin` and `finish`. */
  async edit(trip: Trip, edit: Edit, run: Run): Promise<Outcome> {
    const needsAll = !isBasicEdit(trip, edit, run.solver);
    const { lead: thread, helpers } = needsAll ? await this.#fullCrew() : this.#usual;
    return thread.run(async (lead) => {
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
    for (const thread of [this.#usual.lead, ...usualHelpers]) thread.stop();
    this.#dismissFullCrew();
  }

  close(): void {
    this.#usual.lead.stop();
    this.#dismissFullCrew();
  }

  async #fullCrew(): Promise<Crew> {
    const breed = await import("../app/extras")
      .then((extras) => extras.fullBreed())
      .catch((cause: unknown) => {
        throw new Error("another solver or method needs a connection the first time", { cause });
      });
    return (this.#full ??= { lead: new Thread(this.#open, breed), helpers: hire(breed) });
  }

  #dismissFullCrew(): void {
    for (const thread of this.#full ? [this.#full.lead, ...this.#full.helpers] : []) thread.stop();
  }
}
