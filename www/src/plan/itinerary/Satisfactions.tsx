import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import type { Satisfaction, Trip } from "../../app/core";
import { Button } from "../../ui/buttons";
import { openPanel } from "../state/panels";
import { trip as shown } from "../state/trip";
import "../../styles/party.css";

/** The party's panel has the rest. */
const MOST_BARS = 8;

/** Who a stop is for, in a party. */
export function ForWhom({ stop }: { stop: string }): VNode | null {
  const { value: names } = useComputed(() => {
    const members = shown.value?.itinerary.members ?? [];
    const served = members.filter(({ stops }) => stops.includes(stop)).map(({ name }) => name);
    return served.length > 1 && served.length === members.length ? "everyone" : served.join(", ");
  });
  return names ? <small class="for-whom">For {names}</small> : null;
}

export function ShareBar({ name, satisfaction }: Satisfaction): VNode {
  const percent = Math.round(100 * satisfaction);
  return (
    <span
      class="share-bar"
      role="meter"
      aria-label={`${name}'s satisfaction`}
      aria-valuenow={percent}
    >
      <span style={{ "--share": `${percent}%` }} />
      {percent}%
    </span>
  );
}

/** How each member of a party fares, above the days. */
export function Satisfactions({ trip }: { trip: Trip }): VNode | null {
  const { members = [] } = trip.itinerary;
  if (members.length === 0) return null;
  return (
    <section class="satisfactions" aria-label="Satisfaction">
      <div class="heading">
        <p class="soft grow">Each one's share of their own best trip</p>
        <Button look="quiet" onClick={() => openPanel({ is: "party" })}>
          {members.length > MOST_BARS ? `All ${members.length}` : "Change"}
        </Button>
      </div>
      <ul>
        {members.slice(0, MOST_BARS).map((member) => (
          <li key={member.name}>
            <span class="name">{member.name}</span>
            <ShareBar {...member} />
          </li>
        ))}
      </ul>
    </section>
  );
}
