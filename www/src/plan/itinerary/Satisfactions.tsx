import type { VNode } from "preact";
import type { Satisfaction, Trip } from "../../app/core";
import { Button } from "../../ui/buttons";
import { openPanel } from "../state/panels";
import "../../styles/party.css";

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
        <Button look="quiet" label="Change the party" onClick={() => openPanel({ is: "party" })}>
          Change
        </Button>
      </div>
      <ul>
        {members.map((member) => (
          <li key={member.name}>
            <span class="name">{member.name}</span>
            <ShareBar {...member} />
          </li>
        ))}
      </ul>
    </section>
  );
}
