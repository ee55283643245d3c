import { CalendarDays, Heart, MapPin, Redo2, Share, SlidersHorizontal, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Trip } from "../../app/core";
import { Button, IconButton } from "../../ui/buttons";
import { clock, count, distance, line, longDay, shortDay } from "../../ui/format";
import { redo, undo } from "../state/editing";
import { type Panel, openPanel, panel } from "../state/panels";
import { day, future, past, showDay } from "../state/trip";
import { Days } from "./Days";

const CONTROLS = [
  ["Dates", CalendarDays, { is: "days" }],
  ["Start", MapPin, { is: "waypoint", which: "start" }],
  ["Interests", Heart, { is: "interests" }],
  ["Wishes", SlidersHorizontal, { is: "wishes" }],
] as const satisfies [string, unknown, Panel][];

export function summary({ itinerary: { days, metres } }: Trip): string {
  const [first] = days;
  const stops = days.reduce((sum, { stops }) => sum + stops.length, 0);
  const hours = first && days.length === 1 && `${clock(first.depart)}–${clock(first.finish)}`;
  return line(hours, count(stops, "stop"), distance(metres));
}

function title({ itinerary: { days } }: Trip): string {
  const date = days[0]?.date;
  if (!date) return "";
  return days.length === 1 ? longDay(date) : `${days.length} days from ${shortDay(date)}`;
}

function Heading({ trip }: { trip: Trip }): VNode {
  return (
    <div class="heading">
      <div class="grow">
        <h2>{title(trip)}</h2>
        <p class="soft" role="status">
          {summary(trip)}
        </p>
      </div>
      {past.value.length > 0 && <IconButton icon={Undo2} label="Undo" onClick={undo} />}
      {future.value.length > 0 && <IconButton icon={Redo2} label="Redo" onClick={redo} />}
      <IconButton icon={Share} label="Share" onClick={() => openPanel({ is: "share" })} />
    </div>
  );
}

function DayTabs({ trip }: { trip: Trip }): VNode {
  const tabs = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const current = tabs.current?.querySelector("[aria-current=true]");
    current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [day.value]);
  return (
    <nav class="day-tabs" aria-label="Days" ref={tabs}>
      {trip.itinerary.days.map(({ date }, index) => (
        <button
          key={date}
          type="button"
          class={`day-${index % 6}`}
          aria-current={index === day.value}
          onClick={() => showDay(index)}
        >
          {shortDay(date)}
        </button>
      ))}
    </nav>
  );
}

export function ItineraryPane({ trip, covered }: { trip: Trip; covered: boolean }): VNode {
  useLayoutEffect(() => void performance.mark("trip-shown"), [trip.itinerary]);
  return (
    <section class="pane itinerary" aria-label="Your trip" inert={covered}>
      <header>
        <Heading trip={trip} />
        <div class="chips">
          {CONTROLS.map(([text, icon, opens]) => (
            <Button
              key={text}
              look="chip"
              icon={icon}
              expanded={panel.value === opens}
              onClick={() => openPanel(opens)}
            >
              {text}
            </Button>
          ))}
        </div>
        {trip.itinerary.days.length > 1 && <DayTabs trip={trip} />}
      </header>
      <Days key={trip.id} trip={trip} />
    </section>
  );
}
