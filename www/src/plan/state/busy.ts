/** The long job under way, if any. */

import { signal } from "@preact/signals";
import { Cancelled } from "../../app/notices";

export interface Busy {
  label: string;
  /** From 0 to 1. */
  share: number;
  cancel: () => void;
}

export const busy = signal<Busy>();

export async function whileBusy<T>(
  label: string,
  job: (signal: AbortSignal, onProgress: (share: number) => void) => Promise<T>,
): Promise<T> {
  const control = new AbortController();
  const cancel = (): void => control.abort(new Cancelled());
  const isShown = (): boolean => busy.value?.cancel === cancel;
  busy.value = { label, share: 0, cancel };
  try {
    const onProgress = (share: number): void => {
      if (isShown()) busy.value = { label, share, cancel };
    };
    return await counted(job(control.signal, onProgress));
  } finally {
    if (isShown()) busy.value = undefined;
  }
}

/** How many changes are still to be planned or saved. */
export const unfinished = signal(0);

export function counted<T>(job: Promise<T>): Promise<T> {
  unfinished.value = unfinished.peek() + 1;
  return job.finally(() => (unfinished.value -= 1));
}
