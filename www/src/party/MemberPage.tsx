/** One member, on the organiser's device. */

import { MapPin, Weight } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Category, Companion, Party, Trip } from "../app/core";
import { InterestStars } from "../plan/InterestStars";
import { ShareBar } from "../plan/itinerary/Satisfactions";
import { useSearch } from "../plan/panels/useSearch";
import { planning } from "../plan/state/city";
import { prefer } from "../plan/state/editing";
import { Amount, Input } from "../ui/fields";
import { count, line } from "../ui/format";
import { Fold } from "../ui/layout";
import { useAnswer } from "../ui/useAnswer";
import { changeMember, changeParty } from "./changing";
import { Cares, type Editing, Needs, Verdicts } from "./fields";

const WEIGHTS = { min: 0.01, max: 100, step: "any" } as const;

function Places({ trip, ...editing }: Editing & { trip: Trip }): VNode {
  const { mustSee = [], never = [], ratings = {} } = editing.member;
  const judged = [...mustSee, ...never, ...Object.keys(ratings)];
  // A place keeps its row while the page is open, whatever becomes of it.
  const [shown, setShown] = useState(() => [...new Set(judged)]);
  const { box, results } = useSearch({
    label: "Find a place",
    onPick: ({ id }) => id && setShown([...new Set([id, ...shown])]),
  });
  const { value: places = [] } = useAnswer(async () => {
    const names = await planning().ask("names", trip, shown);
    return shown.map((id, index) => ({ id, name: names[index] ?? id }));
  }, [shown]);
  return (
    <Fold title="Must-sees and vetoes" icon={MapPin} state={count(judged.length, "place")}>
      {box}
      <Verdicts {...editing} places={places} />
      {results}
    </Fold>
  );
}

function Say({ party, member, onChange }: Editing & { party: Party }): VNode {
  const { subgroup: name = "", weight } = member;
  const shared = party.subgroups?.find((subgroup) => subgroup.name === name)?.weight;
  const weigh = (weight?: number): Promise<void> =>
    changeParty(({ subgroups = [] }) => ({
      subgroups: [
        ...subgroups.filter((one) => one.name !== name),
        ...(weight ? [{ name, weight }] : []),
      ],
    }));
  return (
    <Fold
      title="Weight and sub-group"
      icon={Weight}
      state={line(weight && `Counts ${weight} times`, name)}
    >
      <div class="across">
        <Amount
          label="Weight"
          placeholder="1"
          {...WEIGHTS}
          value={weight ?? undefined}
          onChange={(weight) => onChange({ weight })}
        />
        <Input
          label="Sub-group"
          placeholder="Children"
          value={name}
          onChange={(text) => onChange({ subgroup: text.trim() })}
        />
      </div>
      {name && (
        <Amount
          label={`Weight of all of ${name} together`}
          {...WEIGHTS}
          value={shared}
          onChange={weigh}
        />
      )}
      <p class="soft">When the plan is for the least happy, weights only settle ties.</p>
    </Fold>
  );
}

export function MemberPage(props: { trip: Trip; party: Party; member: Companion }): VNode {
  const { trip, party, member } = props;
  const editing: Editing = { member, onChange: (part) => changeMember(member.name, part) };
  const share = trip.itinerary.members?.find(({ name }) => name === member.name);
  const stops = trip.itinerary.days.flatMap((day) => day.stops);
  const theirs = stops.filter(({ key }) => share?.stops.includes(key)).map(({ name }) => name);
  const rate = (category: Category, stars: number): unknown =>
    member.organiser
      ? prefer(({ interests }) => ({ interests: { ...interests, [category]: stars } }))
      : editing.onChange({ interests: { ...member.interests, [category]: stars } });
  return (
    <>
      {share && <ShareBar {...share} />}
      <p class="soft two-lines" title={theirs.join(", ")}>
        {count(theirs.length, "stop")} for {member.name}
        {theirs.length > 0 && `: ${theirs.join(", ")}`}
      </p>
      <InterestStars
        interests={(member.organiser ? trip.profile : member).interests}
        onRate={rate}
      />
      {!member.organiser && <Needs {...editing} />}
      <Places trip={trip} {...editing} />
      <Cares member={member} onChange={(part) => changeMember(member.name, part, false)} />
      <Say party={party} {...editing} />
    </>
  );
}
