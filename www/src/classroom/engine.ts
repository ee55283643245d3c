/** The way to the classroom's worker. */

import { type Remote, wrap } from "comlink";
import type { Classroom } from "../../../pkg/dist/flaneur";
import { extrasModule } from "../app/extras";
import type { Engine } from "./worker";

export type * from "../../../pkg/dist/flaneur";

let started: Promise<Remote<Engine>> | undefined;

async function start(): Promise<Remote<Engine>> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const failure = new Promise<never>((_, reject) =>
    worker.addEventListener("error", () => reject(new Error("a worker could not be started"))),
  );
  const engine = wrap<Engine>(worker);
  await Promise.race([extrasModule().then((module) => engine.start(module)), failure]);
  return engine;
}

/** The worker answers in the order that it is asked. */
export async function ask<M extends keyof Classroom>(
  method: M,
  ...values: Parameters<Classroom[M]>
): Promise<ReturnType<Classroom[M]>> {
  const engine = await (started ??= start());
  return (await engine.ask(method, values)) as ReturnType<Classroom[M]>;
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
