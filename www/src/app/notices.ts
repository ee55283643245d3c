/** Short messages that float over the page. */

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** A problem stays until it is dismissed. */
  problem?: boolean;
  action?: { label: string; run: () => unknown };
  /** Stays although it is no problem. */
  lasting?: boolean;
}

const SHOWN_MS = 6000;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

const stays = (notice: Notice): boolean => Boolean(notice.problem ?? notice.lasting);

export function notify(notice: Notice): void {
  const kept = notices.value.filter((other) => stays(other) && other.text !== notice.text);
  notices.value = [...kept.slice(-2), notice];
  if (!stays(notice)) setTimeout(() => dismiss(notice), SHOWN_MS);
}

/** An error's message as a sentence. */
export function causeOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

/** The user stopped the work, or newer work replaced it. That is no failure. */
export class Cancelled extends Error {
  override message = "it was cancelled";
}

export function report(error: unknown, what?: string): void {
  if (error instanceof Cancelled) return;
  notify({ text: what ? `${what} ${causeOf(error)}` : causeOf(error), problem: true });
}

/** Runs something that the user asked for, and reports its failure. */
export async function attempt(action: () => unknown, what?: string): Promise<void> {
  try {
    await action();
  } catch (error) {
    report(error, what);
  }
}
