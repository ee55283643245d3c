import { Flag, House } from "lucide-preact";
import type { VNode } from "preact";
import { type Day, type Edit, type Trip, mostDays } from "../../app/core";
import { Input, Select, TimeInput } from "../../ui/fields";
import { clock, count, longDay } from "../../ui/format";
import { Fold, Row, Section } from "../../ui/layout";
import { summary } from "../itinerary/ItineraryPane";
import { edit } from "../state/editing";
import { pushPanel } from "../state/panels";
import { Pane } from "./Pane";

/** Without `day`, for every day. */
function Hours({ shown, day }: { shown: Day; day?: number }): VNode {
  const set = (part: Partial<Day>): unknown =>
    edit(({ request }) => {
      const edits = request.days.flatMap((old, index): Edit[] => {
        const { from, until } = { ...old, ...part };
        return (day ?? index) === index ? [{ type: "hours", day: index, from, until }] : [];
      });
      return { type: "all", edits: [...edits, { type: "fill" }] };
    }, "quietly");
  return (
    <div class="across">
      <TimeInput label="From" value={shown.from} onChange={(from) => set({ from })} />
      <TimeInput label="Until" value={shown.until} onChange={(until) => set({ until })} />
    </div>
  );
}

function Ends({ trip, day }: { trip: Trip; day?: number }): VNode {
  const plan = trip.itinerary.days[day ?? 0];
  return (
    <ul>
      <Row
        lead={<House size={20} />}
        title="Start"
        detail={plan?.start.name}
        onClick={() => pushPanel({ is: "waypoint", which: "start", day })}
      />
      <Row
        lead={<Flag size={20} />}
        title="Finish"
        detail={plan?.end ? plan.end.name : "Wherever the last stop is"}
        onClick={() => pushPanel({ is: "waypoint", which: "end", day })}
      />
    </ul>
  );
}

export function DaysPanel({ trip }: { trip: Trip }): VNode {
  const { days } = trip.request;
  const [first] = days;
  const setDates = (part: { first?: string; days?: number }): unknown =>
    edit(({ request: { days } }) => {
      return { type: "dates", first: days[0]?.date ?? "", days: days.length, ...part };
    }, "quietly");
  const lengths = Array.from({ length: mostDays() }, (_, index) => index + 1);
  return (
    <Pane title="Dates and hours" subtitle={summary(trip)}>
      <div class="across">
        <Input
          label={days.length > 1 ? "First date" : "Date"}
          type="date"
          required
          value={first?.date ?? ""}
          onChange={(first) => setDates({ first })}
        />
        <Select
          label="Length"
          value={days.length}
          options={lengths.map((length) => [length, count(length, "day")])}
          onChange={(days) => setDates({ days })}
        />
      </div>
      {first && <Hours shown={first} />}
      <Ends trip={trip} />
      {days.length > 1 && (
        <Section title="Day by day">
          <div class="stack">
            {days.map((day, index) => (
              <Fold
                key={day.date}
                title={longDay(day.date)}
                state={`${clock(day.from)}–${clock(day.until)}`}
              >
                <Hours shown={day} day={index} />
                <Ends trip={trip} day={index} />
              </Fold>
            ))}
          </div>
        </Section>
      )}
      <p class="soft">All times are the city's own ({trip.itinerary.timeZone}).</p>
    </Pane>
  );
}
