/** Every wish about a single place, in one list. */

import { Search, Star, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Edit, Trip } from "../../app/core";
import { Button, IconButton } from "../../ui/buttons";
import { clock, count, duration, shortDay } from "../../ui/format";
import { Fold, Row } from "../../ui/layout";
import { useAnswer } from "../../ui/useAnswer";
import { planning } from "../state/city";
import { edit } from "../state/editing";
import { pushPanel } from "../state/panels";

interface Chosen {
  place: string;
  wish: string;
  undo: Edit;
}

function chosen({ request }: Trip): Chosen[] {
  const { mustSee = [], pins = [], bookings = [], never = [], minutes = {} } = request;
  const held = (place: string, wish: string): Chosen => {
    return { place, wish, undo: { type: "release", place } };
  };
  return [
    ...mustSee.map((place) => held(place, "Must-see")),
    ...pins.map(({ place, date }) => held(place, `On ${shortDay(date)}`)),
    ...bookings.map(({ place, date, at }) => held(place, `Booked ${shortDay(date)}, ${clock(at)}`)),
    ...Object.entries(minutes).map(([place, length]): Chosen => {
      return { place, wish: `Stay ${duration(length)}`, undo: { type: "minutes", place } };
    }),
    ...never.map((place): Chosen => {
      return { place, wish: "Not on this trip", undo: { type: "never", place, never: false } };
    }),
  ];
}

export function ChosenPlaces({ trip }: { trip: Trip }): VNode {
  const all = chosen(trip);
  const ids = all.map(({ place }) => place);
  const names = useAnswer(() => planning().ask("names", trip, ids), [ids.join()]);
  const state = all.length > 0 ? count(new Set(ids).size, "place") : "None";
  return (
    <Fold title="Must-sees and tickets" icon={Star} state={state}>
      <ul>
        {all.map(({ place, wish, undo }, index) => {
          const name = (names.fresh && names.value?.[index]) || "…";
          return (
            <Row
              key={place + wish}
              title={name}
              detail={wish}
              onClick={() => pushPanel({ is: "place", id: place })}
            >
              <IconButton icon={X} label={`Forget: ${name}, ${wish}`} onClick={() => edit(undo)} />
            </Row>
          );
        })}
      </ul>
      <div class="wrap">
        <Button icon={Search} onClick={() => pushPanel({ is: "find" })}>
          Choose a place
        </Button>
      </div>
    </Fold>
  );
}
