/** The wishes about one place that need more than a tap. */

import { ArrowDown, ArrowUp, CalendarClock, Ticket } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Booking, Edit, PlaceCard, Trip } from "../../app/core";
import { Button } from "../../ui/buttons";
import { Amount, Select, Switch, TimeInput } from "../../ui/fields";
import { clock, shortDay } from "../../ui/format";
import { Fold } from "../../ui/layout";
import { nudge } from "../itinerary/dragging";
import { edit, prefer } from "../state/editing";
import type { Located } from "../state/trip";

interface Props {
  trip: Trip;
  card: PlaceCard;
  found?: Located;
}

function BookingForm({ trip, card, found }: Props): VNode {
  const made = trip.request.bookings?.find(({ place }) => place === card.id);
  const [draft, setDraft] = useState<Partial<Booking>>({});
  const usual = { place: card.id, date: card.date, at: found?.stop.begin ?? "12:00" };
  const booking = { ...usual, ...made, ...draft };
  const dates = new Set([...trip.request.days.map(({ date }) => date), booking.date]);
  const book = (): unknown => {
    const others = trip.request.bookings?.filter((other) => other !== made);
    const request = { ...trip.request, bookings: [...(others ?? []), booking] };
    const isMoved = made && made.date !== booking.date;
    const save: Edit = isMoved ? { type: "adjust", request } : { type: "book", booking };
    // A stop that goes to another day leaves a gap in its own.
    const leavesGap = found && booking.date !== card.date;
    return edit(leavesGap ? { type: "all", edits: [save, { type: "fill" }] } : save);
  };
  const state = made && `${shortDay(made.date)} at ${clock(made.at)}`;
  return (
    <Fold title="I have a ticket" icon={Ticket} state={state}>
      <div class="across">
        <Select
          label="Ticket date"
          value={booking.date}
          options={[...dates].map((date) => [date, shortDay(date)])}
          onChange={(date) => setDraft({ ...draft, date })}
        />
        <TimeInput
          label="Ticket time"
          value={booking.at}
          onChange={(at) => setDraft({ ...draft, at })}
        />
      </div>
      <Switch
        label="It is outside the usual hours"
        value={booking.despiteHours ?? false}
        onChange={(despiteHours) => setDraft({ ...draft, despiteHours })}
      />
      <div class="wrap">
        <Button look="primary" onClick={book}>
          Save booking
        </Button>
        {made && (
          <Button onClick={() => edit({ type: "release", place: card.id })}>Remove booking</Button>
        )}
      </div>
    </Fold>
  );
}

function DayChoice({ trip, card, found }: Props): VNode {
  const days = trip.request.days.map(({ date }, index) => [index, shortDay(date)] as const);
  const choose = (day: number): unknown =>
    edit(
      found ? { type: "move", stop: found.stop.key, day } : { type: "add", place: card.id, day },
    );
  return (
    <Select
      label="Visit on"
      value={found?.day ?? -1}
      options={found ? days : [[-1, "No day"], ...days]}
      onChange={(day) => day >= 0 && choose(day)}
    />
  );
}

function Order({ stop }: Located): VNode {
  return (
    <>
      <div class="wrap">
        <Button icon={ArrowUp} onClick={() => nudge(stop.key, -1)}>
          Earlier
        </Button>
        <Button icon={ArrowDown} onClick={() => nudge(stop.key, 1)}>
          Later
        </Button>
      </div>
      <Switch
        label="Lock to this day"
        hint="It stays when the plan changes"
        value={stop.locked ?? false}
        onChange={(locked) => edit({ type: "lock", stop: stop.key, locked }, "quietly")}
      />
    </>
  );
}

export function PlaceWishes(props: Props): VNode | null {
  const { trip, card, found } = props;
  const shun = (never: boolean): unknown =>
    prefer(
      ({ never: old = [] }) => ({
        never: [...old.filter((id) => id !== card.id), ...(never ? [card.id] : [])],
      }),
      { type: "never", place: card.id, never },
    );
  if (found?.stop.done) return null;
  return (
    <>
      <BookingForm {...props} />
      <Fold title="When and how long" icon={CalendarClock}>
        <div class="across">
          <DayChoice {...props} />
          <Amount
            label="Minutes to stay"
            min={1}
            max={720}
            placeholder={String(found?.stop.minutes ?? card.minutes)}
            value={trip.request.minutes?.[card.id]}
            onChange={(minutes) => edit({ type: "minutes", place: card.id, minutes })}
          />
        </div>
        {found && <Order {...found} />}
        <Switch
          label="Never again"
          hint="Left out of every trip with this profile"
          value={trip.profile.never?.includes(card.id) ?? false}
          onChange={shun}
        />
      </Fold>
    </>
  );
}
