import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Trip } from "../../app/core";
import { counted } from "../state/busy";
import { day, showDay } from "../state/trip";
import { Alerts } from "./Alerts";
import { DaySection } from "./DaySection";
import { Satisfactions } from "./Satisfactions";

/**
 * The trip that each day is drawn from. The day in view follows at once and the others one a
 * frame, so that a trip of three weeks never holds up the page.
 */
function useStaggered(trip: Trip): (Trip | undefined)[] {
  const drawn = useRef<Trip[]>([]).current;
  const [, redraw] = useState({});
  drawn[day.value] = trip;
  const all = trip.itinerary.days.map((_, index) => drawn[index]);
  useLayoutEffect(() => {
    const behind = all.findIndex((from) => from !== trip);
    if (behind < 0) return;
    const catchUp = async (): Promise<void> => {
      await new Promise((later) => setTimeout(later, 16));
      drawn[behind] = trip;
      redraw({});
      await new Promise((drawing) => setTimeout(drawing));
    };
    void counted(catchUp());
  }, [trip, all.filter((from) => from === trip).length]);
  return all;
}

/** The list and the map show the same day, whichever of them chose it. */
export function Days({ trip }: { trip: Trip }): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const inView = useRef({ day: 0, top: 0 }).current;
  const sources = useStaggered(trip);
  const hasAllAbove = sources.slice(0, day.value).every(Boolean);
  const tops = (): number[] =>
    [...(scroller.current?.querySelectorAll<HTMLElement>(".day") ?? [])].map((s) => s.offsetTop);
  useLayoutEffect(() => {
    if (!scroller.current || !hasAllAbove || inView.day === day.value) return;
    scroller.current.scrollTop = day.value && (tops()[day.value] ?? 0);
    Object.assign(inView, { day: day.value, top: scroller.current.scrollTop });
  }, [day.value, hasAllAbove]);
  const onScroll = (): void => {
    const { scrollTop = 0, clientHeight = 0 } = scroller.current ?? {};
    if (scrollTop === inView.top || !hasAllAbove) return;
    const reached = tops().filter((top) => top < scrollTop + clientHeight / 2);
    Object.assign(inView, { day: Math.max(0, reached.length - 1), top: scrollTop });
    showDay(inView.day);
  };
  return (
    <div class="body" ref={scroller} onScroll={onScroll}>
      <Alerts trip={trip} />
      <Satisfactions trip={trip} />
      {sources.map(
        (source, index) => source && <DaySection key={index} trip={source} day={index} />,
      )}
    </div>
  );
}
