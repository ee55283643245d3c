/** What a participant's device keeps of one study: nothing, until they consent. */

import type { TaskAnswer } from "../app/extras";
import { prefix } from "../storage/prefix";
import { locally } from "../storage/settings";

export interface Participation {
  version: 1;
  participant: string;
  tasks: TaskAnswer[];
}

function parsed(text: string | null): Participation | undefined {
  try {
    const kept = JSON.parse(text ?? "null") as Participation | null;
    return kept?.version === 1 && Array.isArray(kept.tasks) ? kept : undefined;
  } catch {
    return undefined;
  }
}

/** Steps past a record that is damaged or newer, so that it is never overwritten. */
function keyOf(study: string): string {
  let key = `${prefix}:participation:${study}`;
  while (localStorage.getItem(key) !== null && !parsed(localStorage.getItem(key))) key += "+";
  return key;
}

export function participationIn(study: string): Participation | undefined {
  return locally(() => parsed(localStorage.getItem(keyOf(study))));
}

export function keep(study: string, participation: Participation | undefined): void {
  locally(() =>
    participation
      ? localStorage.setItem(keyOf(study), JSON.stringify(participation))
      : localStorage.removeItem(keyOf(study)),
  );
}

/** Another tab may have consented first, and its lot stands. */
export function consent(study: string): Participation {
  const bytes = [...crypto.getRandomValues(new Uint8Array(12))];
  const participant = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return participationIn(study) ?? { version: 1, participant, tasks: [] };
}
