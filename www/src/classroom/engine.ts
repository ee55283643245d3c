/** The way to the classroom's worker. */

import { type Remote, wrap } from "comlink";
import type { Classroom } from "../../../pkg/dist/flaneur";
import { extrasModule } from "../app/extras";
import { whenDead } from "../engine/pulse";
import type { Engine } from "./worker";

export type * from "../../../pkg/dist/flaneur";

let started: Promise<Remote<Engine>> | undefined;
/** Rejects each question that has no answer yet. */
const waiting = new Set<(reason: Error) => void>();
let recover: () => unknown = () => undefined;

/** The worker after one that was killed knows nothing, and `listener` must set its stage. */
export function onRestart(listener: () => unknown): void {
  recover = listener;
}

function died(): void {
  started = undefined;
  waiting.forEach((reject) => reject(new Error("the background worker stopped")));
  recover();
}

async function start(): Promise<Remote<Engine>> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const failure = new Promise<never>((_, reject) =>
    worker.addEventListener("error", () => reject(new Error("a worker could not be started"))),
  );
  const engine = wrap<Engine>(worker);
  const lock = await Promise.race([extrasModule().then((module) => engine.start(module)), failure]);
  whenDead(lock, died);
  return engine;
}

/** The worker answers in the order that it is asked. */
export async function ask<M extends keyof Classroom>(
  method: M,
  ...values: Parameters<Classroom[M]>
): Promise<ReturnType<Classroom[M]>> {
  const engine = await (started ??= start());
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    (engine.ask(method, values) as Promise<ReturnType<Classroom[M]>>)
      .then(resolve, reject)
      .finally(() => waiting.delete(reject));
  });
}

/** Long work, done in slices. A new run ends the one before it. */
export class Errand {
  #current = 0;

  /** Repeats `slice` for as long as it says true and nothing newer has begun. */
  async run(slice: (isWanted: () => boolean) => Promise<boolean>): Promise<void> {
    const mine = ++this.#current;
    const isWanted = (): boolean => mine === this.#current;
    while (isWanted() && (await slice(isWanted)));
  }

  stop(): void {
    this.#current++;
  }
}
