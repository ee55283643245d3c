/** The current data set, which every tab of the Lab may use, and the worker that holds it. */

import { signal } from "@preact/signals";
import { type Remote, proxy, wrap } from "comlink";
import { type Overview, type VisitData, extrasModule } from "../app/extras";
import { Cancelled } from "../app/notices";
import { whenDead } from "../engine/pulse";
import { whileBusy } from "../plan/state/busy";
import type { CityCopy } from "../storage/cities";
import type { Engine, Recipe } from "./worker";

export interface DataSet {
  /** Says "Simulated" where the visitors are. */
  title: string;
  recipe: Recipe;
  overview: Overview;
  /** The city that it was mined against. */
  city?: CityCopy;
}

export const dataSet = signal<DataSet>();

type Tell = (share: number) => void;

/** A worker with one data set in it. Ending it gives the memory back. */
class Holder {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  readonly #engine: Remote<Engine> = wrap<Engine>(this.#worker);
  readonly #jobs = new Set<(reason: Error) => void>();
  readonly #loaded: Promise<void>;
  isEnded = false;

  constructor(recipe: Recipe, tell: Tell = () => undefined) {
    const died = (): void => this.end(new Error("the background worker stopped: try again"));
    this.#worker.addEventListener("error", died);
    this.#loaded = extrasModule()
      .then((module) => this.#engine.start(module))
      .then((lock) => whenDead(lock, died))
      .then(() => this.#engine.load(recipe, proxy(tell)));
  }

  ask(method: keyof VisitData, values: unknown[]): Promise<unknown> {
    const sent = values.map((value) => (typeof value === "function" ? proxy(value) : value));
    return new Promise((resolve, reject) => {
      this.#jobs.add(reject);
      this.#loaded
        .then(() => this.#engine.ask(method, ...sent))
        .then(resolve, (error: Error) => {
          const isTrap = error.name === "RuntimeError" || error.name === "RangeError";
          if (isTrap) this.end(new Error("this device ran out of memory: give fewer rows"));
          reject(error);
        })
        .finally(() => this.#jobs.delete(reject));
    });
  }

  end(reason: Error = new Cancelled()): void {
    this.isEnded = true;
    this.#worker.terminate();
    this.#jobs.forEach((reject) => reject(reason));
  }
}

let holder: Holder | undefined;

/** Calls a method of the current data set. After a cancel, it is first mined again. */
export function ask<M extends keyof VisitData>(
  method: M,
  ...values: Parameters<VisitData[M]>
): Promise<ReturnType<VisitData[M]>> {
  const now = dataSet.peek();
  if (!now) return Promise.reject(new Error("there is no data set yet"));
  if (!holder || holder.isEnded) holder = new Holder(now.recipe);
  return holder.ask(method, values) as Promise<ReturnType<VisitData[M]>>;
}

/** Long work on the data set, under the progress bar. `tell` may be passed to `ask`. */
export function work<T>(label: string, job: (tell: Tell) => Promise<T>): Promise<T> {
  return whileBusy(label, (cancel, tell) => {
    cancel.addEventListener("abort", () => holder?.end());
    return job(tell);
  });
}

let loading: Holder | undefined;

/** The data set before it stays if this one fails or is cancelled. */
export function load(next: Omit<DataSet, "overview">): Promise<void> {
  return whileBusy("Mining", async (cancel, tell) => {
    loading?.end();
    const fresh = (loading = new Holder(next.recipe, tell));
    cancel.addEventListener("abort", () => fresh.end());
    try {
      const overview = (await fresh.ask("overview", [])) as Overview;
      holder?.end();
      [holder, dataSet.value] = [fresh, { ...next, overview }];
      performance.mark("visits-mined");
    } finally {
      if (holder !== fresh) fresh.end();
      if (loading === fresh) loading = undefined;
    }
  });
}
