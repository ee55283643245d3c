import { Flag, House, LocateFixed, MapPin } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Day, Trip, Waypoint } from "../../app/core";
import { attempt } from "../../app/notices";
import { Switch } from "../../ui/fields";
import { longDay } from "../../ui/format";
import { Row } from "../../ui/layout";
import { Directions } from "../Directions";
import { whileBusy } from "../state/busy";
import { request } from "../state/editing";
import { closePanel } from "../state/panels";
import { findMe } from "../state/today";
import { useMapTaps } from "./hooks";
import { Pane } from "./Pane";
import { useSearch } from "./useSearch";

interface Props {
  trip: Trip;
  which: "start" | "end";
  day?: number;
}

const FIX_SECONDS = 20;

export function WaypointPanel({ trip, which, day }: Props): VNode {
  const [everyDay, setEveryDay] = useState(day === undefined);
  const set = (part: Partial<Day>): void => {
    closePanel();
    void request(({ days }) => ({
      days: days.map((old, index) => (everyDay || index === day ? { ...old, ...part } : old)),
    }));
  };
  const choose = (point?: Waypoint): void =>
    set(which === "start" ? { start: point } : { end: point, openEnd: false });
  const locate = (): Promise<void> =>
    attempt(async () => {
      const at = await whileBusy("Finding you", (signal) => findMe(FIX_SECONDS, signal));
      choose({ ...at, name: "my position" });
    });
  const { box, results } = useSearch({
    label: "Hotel, station, street or sight",
    spots: true,
    onPick: ({ at, name }) => choose({ ...at, name }),
  });
  useMapTaps((at) => choose({ ...at, name: "your pin" }));
  const plan = trip.itinerary.days[day ?? 0];
  const isLong = trip.request.days.length > 1;
  return (
    <Pane
      title={which === "start" ? "Where do you start?" : "Where do you finish?"}
      subtitle={isLong && plan && !everyDay ? longDay(plan.date) : "Search, or tap the map"}
      top={box}
    >
      {results ?? (
        <ul>
          <Row lead={<LocateFixed size={20} />} title="My position" onClick={locate} />
          {which === "end" ? (
            <>
              <Row lead={<House size={20} />} title="Back at the start" onClick={() => choose()} />
              <Row
                lead={<Flag size={20} />}
                title="Wherever the last stop is"
                onClick={() => set({ end: undefined, openEnd: true })}
              />
            </>
          ) : (
            <Row
              lead={<MapPin size={20} />}
              title={everyDay || !day ? "The heart of the sights" : "Where the day before ends"}
              onClick={() => choose()}
            />
          )}
        </ul>
      )}
      {isLong && day !== undefined && (
        <Switch label="For every day" value={everyDay} onChange={setEveryDay} />
      )}
      {which === "end" && plan?.end && !results && (
        <div class="wrap">
          <Directions trip={trip} day={day ?? 0} position={plan.stops.length} />
        </div>
      )}
    </Pane>
  );
}
