/** The day as it is lived: the next stop, and what to do when it does not go to plan. */

import {
  BatteryLow,
  Check,
  CloudRain,
  RefreshCw,
  SkipForward,
  Timer,
  Undo2,
  X,
} from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { DayPlan, LatLon, Stop, Trip } from "../../app/core";
import { Cancelled, attempt } from "../../app/notices";
import { Button, IconButton } from "../../ui/buttons";
import { clock, distance, duration, line } from "../../ui/format";
import { Callout } from "../../ui/layout";
import { Directions } from "../Directions";
import { counted, whileBusy } from "../state/busy";
import { byWhat } from "./Rides";
import { edit, undo } from "../state/editing";
import { findMe, readClock, rehearsed, today } from "../state/today";
import { changes } from "../state/trip";

const DELAYS = [10, 20, 40, 60];
const FIX_SECONDS = 6;

interface Props {
  trip: Trip;
  plan: DayPlan;
  day: number;
}

/** The real time, unless the day is only rehearsed. */
async function realTime(): Promise<string | undefined> {
  await counted(readClock());
  return today.value?.isReal ? today.value.now : undefined;
}

/** Without a position, the planner goes on from the last stop done. */
async function position(): Promise<LatLon | undefined> {
  try {
    return await whileBusy("Finding you", (signal) => findMe(FIX_SECONDS, signal));
  } catch (error) {
    if (error instanceof Cancelled) throw error;
    return undefined;
  }
}

type Cause = { type: "replan"; preferIndoors?: boolean } | { type: "tired" };

async function replan({ plan, day }: Props, cause: Cause = { type: "replan" }): Promise<void> {
  const at = (await realTime()) ? await position() : undefined;
  const now = today.value?.now ?? plan.depart;
  await edit({ ...cause, day, now, at }, "fully");
}

function Changes({ sentences }: { sentences: string[] }): VNode {
  return (
    <Callout>
      <div role="status">
        <strong>What changed</strong>
        {sentences.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        {sentences.length === 0 && <p>Nothing: the plan still holds.</p>}
      </div>
      <div class="wrap">
        <Button onClick={() => (changes.value = undefined)}>Keep it</Button>
        <Button icon={Undo2} label="Undo these changes" onClick={undo}>
          Undo
        </Button>
      </div>
    </Callout>
  );
}

function NextStop({ stop, ...props }: Props & { stop: Stop }): VNode {
  const { trip, plan, day } = props;
  const done = async (): Promise<unknown> =>
    edit({ type: "done", stop: stop.key, now: await realTime() }, "quietly");
  const walk = `${duration(stop.leg.minutes)}, ${byWhat(stop.leg) || `${distance(stop.leg.metres)} away`}`;
  return (
    <>
      <div>
        <h3>Next: {stop.name}</h3>
        <small>{line(`${clock(stop.begin)}–${clock(stop.leave)}`, walk)}</small>
      </div>
      <div class="wrap">
        <Button look="primary" icon={Check} onClick={done}>
          Done
        </Button>
        <Button icon={SkipForward} onClick={() => edit({ type: "skip", stop: stop.key }, "fully")}>
          Skip
        </Button>
        <Directions trip={trip} day={day} position={plan.stops.indexOf(stop)} />
      </div>
    </>
  );
}

function Setbacks(props: Props): VNode {
  const [isLate, setLate] = useState(false);
  const isWet = Boolean(props.trip.request.preferIndoors);
  const delay = (minutes: number): unknown => {
    setLate(false);
    return edit({ type: "late", day: props.day, minutes }, "fully");
  };
  return (
    <>
      <div class="tiles pairs">
        <Button icon={RefreshCw} onClick={() => attempt(() => replan(props))}>
          Replan from here
        </Button>
        <Button
          icon={CloudRain}
          pressed={isWet}
          onClick={() => attempt(() => replan(props, { type: "replan", preferIndoors: !isWet }))}
        >
          It's raining
        </Button>
        <Button icon={Timer} expanded={isLate} onClick={() => setLate(!isLate)}>
          Running late
        </Button>
        <Button icon={BatteryLow} onClick={() => attempt(() => replan(props, { type: "tired" }))}>
          I'm tired
        </Button>
      </div>
      {isLate && (
        <div class="wrap">
          {DELAYS.map((minutes) => (
            <Button key={minutes} look="chip" onClick={() => delay(minutes)}>
              {duration(minutes)} late
            </Button>
          ))}
        </div>
      )}
    </>
  );
}

export function TodayCard(props: Props): VNode {
  const { trip, plan, day } = props;
  const card = useRef<HTMLElement>(null);
  const { isReal, now = "", behindMinutes = 0 } = today.value ?? {};
  const next = plan.stops.find(({ done }) => !done);
  useEffect(() => {
    if (rehearsed.value) card.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <section class="today card stack" aria-label="Today" ref={card}>
      <div class="heading">
        <p class="grow kicker">
          {line(
            isReal ? `Today, ${clock(now)}` : "Preview",
            behindMinutes > 0 && `${duration(behindMinutes)} behind`,
          )}
        </p>
        {!isReal && (
          <IconButton
            icon={X}
            label="Stop following"
            onClick={() => (rehearsed.value = undefined)}
          />
        )}
      </div>
      {changes.value && <Changes sentences={changes.value} />}
      {next ? (
        <NextStop {...props} stop={next} />
      ) : (
        <div class="across">
          <h3 class="grow">No more stops</h3>
          <Directions trip={trip} day={day} position={plan.stops.length} />
        </div>
      )}
      <Setbacks {...props} />
    </section>
  );
}
