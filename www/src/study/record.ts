/** What a participant's device keeps of one study: nothing, until they consent. */

import type { TaskAnswer } from "../app/extras";
import { prefix } from "../storage/prefix";
import { locally } from "../storage/settings";

export interface Participation {
  version: 1;
  participant: string;
  tasks: TaskAnswer[];
}

const keyOf = (study: string): string => `${prefix}:participation:${study}`;

export function participationIn(study: string): Participation | undefined {
  const kept = locally(
    () => JSON.parse(localStorage.getItem(keyOf(study)) ?? "null") as Participation | null,
  );
  return kept?.version === 1 && Array.isArray(kept.tasks) ? kept : undefined;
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
