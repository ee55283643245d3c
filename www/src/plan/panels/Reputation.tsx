/** On a place's card: what others made of it, and what the traveller does. */

import { MessageSquareText, UsersRound } from "lucide-preact";
import type { VNode } from "preact";
import { type PlaceCard, type Trip, lessonOfRating, ratingOf } from "../../app/core";
import { Stars } from "../../ui/fields";
import { Row } from "../../ui/layout";
import { teach } from "../state/editing";

export function Reputation({ trip, card }: { trip: Trip; card: PlaceCard }): VNode {
  const told = [
    [UsersRound, card.reputation.visits],
    [MessageSquareText, card.reputation.reviews],
  ] as const;
  return (
    <ul class="facts">
      {told.map(
        ([Icon, [title, ...rest]]) =>
          title && (
            <Row key={title} lead={<Icon size={18} />} title={title} detail={rest.join(" ")} />
          ),
      )}
      <li class="interest">
        <span class="grow">Your rating</span>
        <Stars
          label="Your rating"
          value={ratingOf(trip.profile, card.id) ?? -1}
          onChange={(stars) => teach([lessonOfRating(card.id, card.name, card.kindName, stars)])}
        />
      </li>
    </ul>
  );
}
