/** Reordering stops, within a day and between days. */

import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import type { SortableEvent } from "sortablejs";
import type { Edit, Trip } from "../../app/core";
import { edit } from "../state/editing";
import { locate } from "../state/trip";

/** One place earlier or later, and past a day's end into the next. */
export function nudge(stop: string, step: number): Promise<boolean> {
  const move = (trip: Trip): Edit | undefined => {
    const { day = 0, position = 0 } = locate(trip, ({ key }) => key === stop) ?? {};
    const { days } = trip.itinerary;
    if (days[day]?.stops[position + step]) {
      return { type: "move", stop, day, position: position + step };
    }
    const next = days[day + step]?.stops;
    return next && { type: "move", stop, day: day + step, position: step < 0 ? next.length : 0 };
  };
  return edit(move, "quietly");
}

function onDrop({ item, from, to, oldIndex = 0, newIndex = 0 }: SortableEvent): void {
  // The list is Preact's to change, once the move has been timed.
  item.remove();
  from.insertBefore(item, from.children[oldIndex] ?? null);
  if (from === to && oldIndex === newIndex) return;
  const [stop, day] = [item.dataset.stop ?? "", Number(to.dataset.day)];
  void edit({ type: "move", stop, day, position: newIndex }, "quietly");
}

export function useDragging(list: RefObject<HTMLElement | null>, enabled: boolean): void {
  useEffect(() => {
    const element = list.current;
    if (!enabled || !element) return;
    const options = { group: "stops", handle: ".handle", forceFallback: true, animation: 120 };
    const dragging = import("sortablejs").then(({ default: Sortable }) =>
      Sortable.create(element, { ...options, onEnd: onDrop }),
    );
    return () => void dragging.then((sortable) => sortable.destroy());
  }, [enabled]);
}
