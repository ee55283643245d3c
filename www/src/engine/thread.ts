/** A worker that starts when first needed, and again if it dies. */

import { type Remote, wrap } from "comlink";
import { coreModule, spawnWorker } from "../app/assets";
import { Cancelled } from "../app/notices";
import { whenDead } from "./pulse";
import type { Engine } from "./worker";

export type Api = Remote<Engine>;

class Died extends Error {}

interface Life {
  worker: Worker;
  ready: Promise<Api>;
  /** Rejects each job that is under way. */
  jobs: Set<(reason: Error) => void>;
}

interface Blank {
  worker: Worker;
  booted: Promise<{ api: Api; lock?: string }>;
}

const spares: Blank[] = [];

/** A kind of worker, and the module that it runs. */
export interface Breed {
  spawn: () => Worker;
  module: Promise<WebAssembly.Module>;
}

function boot({ spawn, module }: Breed = { spawn: spawnWorker, module: coreModule }): Blank {
  const worker = spawn();
  const api = wrap<Engine>(worker);
  const booted: Blank["booted"] = new Promise((resolve, reject) => {
    worker.addEventListener("error", () => reject(new Error("a worker could not be started")));
    module
      .then(async (compiled) => resolve({ api, lock: await api.start(compiled) }))
      .catch(reject);
  });
  return { worker, booted };
}

/** Starts workers ahead of need, while the page waits for something else. */
export function warmUp(count: number): void {
  while (spares.length < count) spares.unshift(boot());
}

export class Thread {
  #life?: Life;

  /** `setUp` gives a fresh worker what it must know. Without a `breed`, it has the first module. */
  constructor(
    private readonly setUp?: (api: Api) => Promise<unknown>,
    private readonly breed?: Breed,
  ) {}

  /** A job whose worker dies is run once more, from its start. */
  async run<T>(job: (api: Api) => Promise<T>): Promise<T> {
    try {
      return await this.#once(job);
    } catch (error) {
      if (error instanceof Died) return this.#once(job);
      throw error;
    }
  }

  /** Ends the worker at once. Its jobs fail as cancelled. */
  stop(): void {
    if (this.#life) this.#end(this.#life, new Cancelled());
  }

  #once<T>(job: (api: Api) => Promise<T>): Promise<T> {
    const life = (this.#life ??= this.#start());
    return new Promise((resolve, reject) => {
      life.jobs.add(reject);
      life.ready
        .then(job)
        .then(resolve, (error: Error) => {
          // After a trap, an instance's memory cannot be trusted.
          if (error.name === "RuntimeError") this.#end(life, new Died(error.message));
          reject(error);
        })
        .finally(() => life.jobs.delete(reject));
    });
  }

  #start(): Life {
    const { worker, booted } = this.breed ? boot(this.breed) : (spares.pop() ?? boot());
    const died = (): void => this.#end(life, new Died("the background worker stopped"));
    const ready = booted.then(async ({ api, lock }) => {
      whenDead(lock, died);
      await this.setUp?.(api);
      return api;
    });
    const life: Life = { worker, ready, jobs: new Set() };
    worker.addEventListener("error", died);
    return life;
  }

  #end(life: Life, reason: Error): void {
    life.worker.terminate();
    life.jobs.forEach((reject) => reject(reason));
    if (this.#life === life) this.#life = undefined;
  }
}
