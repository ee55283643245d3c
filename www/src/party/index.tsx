/** The pages of the party's panel. */

import type { VNode } from "preact";
import type { Trip } from "../app/core";
import { writeInvitation } from "../app/extras";
import type { PartyPage } from "../plan/state/panels";
import { LinkToSend } from "../ui/LinkToSend";
import { Decide } from "./Decide";
import { MemberPage } from "./MemberPage";
import { Members, Replies } from "./Members";
import "../styles/cities.css";
import "./party.css";

export { startExtras } from "../app/extras";
export { receive } from "./changing";

function Invite({ trip }: { trip: Trip }): VNode {
  return (
    <>
      <p>They fill in their wishes on their own phone, and send a link back.</p>
      <LinkToSend label="Invitation" fragment={`#invitation=${writeInvitation(trip)}`} />
      <p class="soft">It holds the trip's name and a few of its places, and not your dates.</p>
      <Replies />
    </>
  );
}

export function PartyPages({ trip, page, member: name }: PartyPage & { trip: Trip }): VNode {
  const party = trip.request.group;
  const member = party?.members.find((member) => member.name === name);
  if (page === "invite") return <Invite trip={trip} />;
  if (page === "decide" && party) return <Decide trip={trip} />;
  return party && member ? <MemberPage {...{ trip, party, member }} /> : <Members trip={trip} />;
}
