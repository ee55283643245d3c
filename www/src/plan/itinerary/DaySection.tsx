import { computed, signal } from "@preact/signals";
import { ArrowUpDown, Check, CloudRain, Flag, House, Play, Plus, Shuffle } from "lucide-preact";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { DayPlan, Shower, Trip } from "../../app/core";
import { Button } from "../../ui/buttons";
import { clock, count, distance, line, longDay, percent } from "../../ui/format";
import { Callout } from "../../ui/layout";
import { PrintedMap, isPrinting } from "../print";
import { edit } from "../state/editing";
import { openPanel } from "../state/panels";
import { rehearsed, today } from "../state/today";
import { ForecastCredit } from "../wishes/Weather";
import { Notes, Remedies } from "./Alerts";
import { useDragging } from "./dragging";
import { StopRow, Walk } from "./StopRow";
import { TodayCard } from "./TodayCard";

const isEditing = signal(false);
const liveDay = computed(() => today.value?.day);

function Terminus(props: { plan: DayPlan; day: number; which: "start" | "end" }): VNode {
  const { plan, day, which } = props;
  const isStart = which === "start";
  const name = isStart ? plan.start.name : plan.end?.name;
  const words = isStart ? "Start" : plan.end ? "Finish" : "Finish at the last stop";
  return (
    <button
      type="button"
      class={`entry terminus ${which}`}
      onClick={() => openPanel({ is: "waypoint", which, day })}
    >
      <time>{clock(isStart ? plan.depart : plan.finish)}</time>
      <span class="dot">{isStart ? <House size={13} /> : <Flag size={13} />}</span>
      <span class="grow">
        {name ? `${words} at ${name}` : words}
        {!isStart && plan.chance != null && (
          <small>{percent(plan.chance)} chance of finishing on time</small>
        )}
      </span>
    </button>
  );
}

function Rain({ showers }: { showers?: Shower[] }): VNode | null {
  if (!showers?.length) return null;
  const spells = showers.map(({ from, until }) => `${clock(from)}–${clock(until)}`);
  return (
    <div class="across soft">
      <CloudRain size={18} />
      <p class="grow">
        Rain {spells.join(", ")} <ForecastCredit rain={showers} />
      </p>
    </div>
  );
}

function isBroken(plan: DayPlan): boolean {
  const notes = [plan, plan.return, ...plan.stops.flatMap((stop) => [stop, stop.leg])];
  return notes.some(({ notes }) => notes?.some(({ kind }) => kind === "broken"));
}

function Actions({ plan, day, isLive }: { plan: DayPlan; day: number; isLive: boolean }): VNode {
  return (
    <div class="actions wrap">
      <Button icon={Plus} onClick={() => openPanel({ is: "suggestions", day })}>
        Add a stop
      </Button>
      <Button icon={Shuffle} onClick={() => edit({ type: "another" }, "quietly")}>
        Show me another
      </Button>
      {!isLive && plan.stops.length > 0 && (
        <Button icon={Play} onClick={() => (rehearsed.value = plan.date)}>
          Follow this day
        </Button>
      )}
    </div>
  );
}

export function DaySection({ trip, day }: { trip: Trip; day: number }): VNode | null {
  const list = useRef<HTMLOListElement>(null);
  useDragging(list, isEditing.value);
  const plan = trip.itinerary.days[day];
  if (!plan) return null;
  const isLive = liveDay.value === day;
  const money = plan.money > 0 && `fees about ${Math.round(plan.money)}`;
  return (
    <section class={`day day-${day % 6}`}>
      {trip.itinerary.days.length > 1 && (
        <div class="day-heading">
          <h3>{longDay(plan.date)}</h3>
          <small>{line(count(plan.stops.length, "stop"), distance(plan.metres), money)}</small>
        </div>
      )}
      {isPrinting.value && <PrintedMap itinerary={trip.itinerary} day={day} />}
      <div class="alerts stack">
        {isLive && <TodayCard trip={trip} plan={plan} day={day} />}
        <Notes notes={plan.notes} />
        <Rain showers={trip.request.rain?.filter(({ date }) => date === plan.date)} />
        {isBroken(plan) && (
          <Callout warning>
            <p>This day cannot be followed as it stands.</p>
            <Remedies remedies={[{ text: "Mend it", edit: { type: "fill" } }]} />
          </Callout>
        )}
      </div>
      <div class="first-row">
        <Terminus plan={plan} day={day} which="start" />
        <Button
          look="quiet"
          icon={isEditing.value ? Check : ArrowUpDown}
          label={isEditing.value ? "Finish editing" : "Edit stops"}
          onClick={() => (isEditing.value = !isEditing.value)}
        >
          {isEditing.value ? "Finish" : "Edit"}
        </Button>
      </div>
      <ol ref={list} data-day={day} aria-label={`Itinerary for ${longDay(plan.date)}`}>
        {plan.stops.map((stop, position) => (
          <StopRow key={stop.key} {...{ stop, day, position }} editing={isEditing.value} />
        ))}
      </ol>
      {plan.stops.length === 0 && <small class="walk">No stops on this day yet.</small>}
      <Walk leg={plan.return} />
      <Terminus plan={plan} day={day} which="end" />
      <Actions plan={plan} day={day} isLive={isLive} />
    </section>
  );
}
