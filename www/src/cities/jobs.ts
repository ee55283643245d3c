/** Long work on cities: one task at a time, each with progress, cancel and retry. */

import { signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import { extrasModule } from "../app/extras";
import { Cancelled, causeOf, notify } from "../app/notices";
import { whenDead } from "../engine/pulse";
import { counted, whileBusy } from "../plan/state/busy";
import { panel } from "../plan/state/panels";
import { prefix } from "../storage/prefix";
import type { Jobs } from "./worker";

/** After one, the module's memory cannot be trusted. */
export function isTrap(error: unknown): boolean {
  return ["RuntimeError", "RangeError"].includes((error as Error).name);
}

/** Runs a job in a fresh worker, which `stop` ends at once. */
export async function inWorker<T>(
  job: (jobs: Remote<Jobs>) => Promise<T>,
  stop?: AbortSignal,
): Promise<T> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  try {
    return await new Promise<T>((resolve, reject) => {
      const died = (): void => reject(new Error("the background worker stopped"));
      worker.addEventListener("error", died);
      stop?.addEventListener("abort", () => reject(new Cancelled()));
      const jobs = wrap<Jobs>(worker);
      extrasModule()
        .then((module) => jobs.start(module))
        .then((lock) => whenDead(lock, died))
        .then(() => job(jobs))
        .then(resolve, (error: Error) => {
          reject(
            isTrap(error) ? new Error("this device ran out of memory: cut it to a box") : error,
          );
        });
    });
  } finally {
    worker.terminate();
  }
}

/** A job in a worker, under the page's progress bar. */
export function step<T>(
  label: string,
  job: (jobs: Remote<Jobs>, tell: (share: number) => void, stop: AbortSignal) => Promise<T>,
): Promise<T> {
  return whileBusy(label, (stop, tell) => inWorker((jobs) => job(jobs, tell, stop), stop));
}

/** A task reads a city, works and writes it back, which would undo another tab's task meanwhile. */
async function inOneTab(work: () => Promise<unknown>): Promise<unknown> {
  let isLockable = false;
  const ifFree = (lock: Lock | null): Promise<unknown> => {
    isLockable = true;
    return lock ? work() : Promise.reject(new Error("another tab is working on a city"));
  };
  try {
    return await navigator.locks.request(`${prefix}:cities`, { ifAvailable: true }, ifFree);
  } catch (error) {
    if (isLockable) throw error;
    return work();
  }
}

export const isWorking = signal(false);
export const failed = signal<{ text: string; retry: () => unknown }>();

/** Runs something that the user asked for. A failure is told after `outcome`, with a retry. */
export async function task(outcome: string, work: () => Promise<unknown>): Promise<void> {
  if (isWorking.value) return notify({ text: "Wait for the work under way, or cancel it." });
  [isWorking.value, failed.value] = [true, undefined];
  try {
    await counted(inOneTab(work));
  } catch (error) {
    if (error instanceof Cancelled) return;
    const [text, retry] = [`${outcome} ${causeOf(error)}`, () => task(outcome, work)];
    if (panel.value?.is === "extra") failed.value = { text, retry };
    else notify({ text, problem: true, action: { label: "Try again", run: retry } });
  } finally {
    isWorking.value = false;
  }
}
