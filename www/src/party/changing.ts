/** Changes to the party of the trip on screen. */

import type { Companion, Party } from "../app/core";
import { joinParty, readCompanion } from "../app/extras";
import { attempt, notify } from "../app/notices";
import { adjust, request, wishes } from "../plan/state/editing";
import { openPanel } from "../plan/state/panels";
import { trip } from "../plan/state/trip";

const MOST_REPLY_BYTES = 4 << 20;

/** A sub-group goes with its last member, and the party with the organiser's last companion. */
function tidied(party: Party): Party | undefined {
  const { members, subgroups = [] } = party;
  const peopled = subgroups.filter(({ name }) => members.some((one) => one.subgroup === name));
  return members.every(({ organiser }) => organiser) ? undefined : { ...party, subgroups: peopled };
}

/** Plans afresh, unless the change is one that no plan depends on. */
export async function changeParty(
  change: (party: Party) => Partial<Party>,
  afresh = true,
): Promise<void> {
  const old = wishes.value?.request.group;
  if (!old) return;
  const group = tidied({ ...old, ...change(old) });
  await (afresh ? request(() => ({ group })) : adjust({ group }));
}

export function changeMember(name: string, part: Partial<Companion>, afresh = true): Promise<void> {
  const changed = (member: Companion): Companion =>
    member.name === name ? { ...member, ...part } : member;
  return changeParty(({ members }) => ({ members: members.map(changed) }), afresh);
}

export function join(companion: Companion): Promise<void> {
  if (!trip.value) throw new Error("there is no trip to join");
  const group = joinParty({ ...trip.value, ...wishes.value }, companion);
  return request(() => ({ group }));
}

/** A companion's link or file, which messages call `source`. A damaged one changes nothing. */
export function receive(source: string, reply: string | File): Promise<void> {
  return attempt(async () => {
    const isText = typeof reply === "string";
    const companion = readCompanion(
      isText ? reply : await reply.slice(0, MOST_REPLY_BYTES + 1).text(),
    );
    const planned = join(companion);
    openPanel({ is: "party" });
    notify({ text: `${companion.name} is in the party.` });
    await planned;
  }, `${source} was not added.`);
}
