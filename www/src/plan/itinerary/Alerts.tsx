/** What is wrong with a trip as a whole, each with its way out. */

import type { VNode } from "preact";
import type { LeftOut, Note, Remedy, Trip } from "../../app/core";
import { Button } from "../../ui/buttons";
import { Callout, Fold } from "../../ui/layout";
import { edit } from "../state/editing";
import { newTrip, outdated } from "../state/library";
import { now } from "../state/today";

export function isFault({ kind }: Note): boolean {
  return kind === "broken" || kind === "unmet";
}

export function Remedies({ remedies }: { remedies: Remedy[] }): VNode {
  return (
    <div class="remedies wrap">
      {remedies.map((remedy) => (
        <Button key={remedy.text} onClick={() => edit(remedy.edit)}>
          {remedy.text}
        </Button>
      ))}
    </div>
  );
}

export function Notes({ notes }: { notes: Note[] }): VNode {
  return (
    <>
      {notes.map((note) => (
        <Callout key={note.text} warning={isFault(note)}>
          <p>{note.text}</p>
        </Callout>
      ))}
    </>
  );
}

/** Several are folded, so that the itinerary stays in sight. */
function Missed({ place, open }: { place: LeftOut; open: boolean }): VNode {
  const release: Remedy = { text: "Go without it", edit: { type: "release", place: place.id } };
  return (
    <Callout warning>
      <Fold title={`Left out: ${place.name}`} open={open}>
        <p>{place.cause || place.reason}</p>
        <Remedies remedies={[...place.remedies, release]} />
      </Fold>
    </Callout>
  );
}

export function Alerts({ trip }: { trip: Trip }): VNode {
  const { leftOut, conflict, notes, days } = trip.itinerary;
  const flags = outdated.value?.trip.itinerary === trip.itinerary ? outdated.value.flags : [];
  const isOver = days.every(({ date }) => now.value && date < now.value.date);
  const update: Remedy = {
    text: "Update the plan",
    edit: { type: "all", edits: [{ type: "retime" }, { type: "fill" }] },
  };
  return (
    <div class="alerts stack">
      {isOver && (
        <Callout>
          <p>This trip is in the past. It stays saved.</p>
          <div class="wrap">
            <Button onClick={() => newTrip(trip.city)}>Plan a new trip</Button>
          </div>
        </Callout>
      )}
      {flags.length > 0 && (
        <Callout warning>
          <strong>This is the trip as you saved it, but some things have changed.</strong>
          {flags.map(({ text }) => (
            <p key={text}>{text}</p>
          ))}
          <Remedies remedies={[update]} />
        </Callout>
      )}
      {leftOut.map((place) => (
        <Missed key={place.id} place={place} open={leftOut.length === 1} />
      ))}
      {conflict && leftOut.length > 1 && (
        <div class="conflict">
          <Callout>
            <p>Your must-sees do not all fit. This gives up the fewest:</p>
            <Remedies remedies={[conflict]} />
          </Callout>
        </div>
      )}
      <Notes notes={notes} />
    </div>
  );
}
