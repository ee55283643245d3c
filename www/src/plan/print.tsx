/** The printed trip gives each day a map of its own. They exist only while it is printed. */

import { signal } from "@preact/signals";
import * as leaflet from "leaflet";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Itinerary, MapView } from "../app/core";
import { whileBusy } from "./state/busy";
import { city } from "./state/city";
import { Credit } from "./map/Credit";

const EDGE = { top: 24, right: 24, bottom: 24, left: 24 };

/** Each takes some 25 MB. */
const MOST_SHARP_MAPS = 7;

export const isPrinting = signal(false);

addEventListener("afterprint", () => (isPrinting.value = false));

export async function print(): Promise<void> {
  isPrinting.value = true;
  const wanted = await whileBusy("Drawing the maps", async (signal) => {
    signal.addEventListener("abort", () => (isPrinting.value = false));
    await new Promise(requestAnimationFrame);
    await city.value?.tiles.drawn();
    return !signal.aborted;
  });
  if (wanted) window.print();
}

export function PrintedMap({ itinerary, day }: { itinerary: Itinerary; day: number }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!element.current) return;
    const ignore = (): void => undefined;
    const look = { dark: false, density: itinerary.days.length > MOST_SHARP_MAPS ? 1 : 2 };
    const view = new MapView(leaflet, element.current, ignore, ignore);
    if (city.value) view.setTiles(...city.value.tiles.layers(look, () => ({ itinerary, day })));
    view.setItinerary(itinerary);
    view.frameDay(day, EDGE, false);
    view.showDay(day, {});
    return () => view.free();
  }, [itinerary, day]);
  return (
    <div class="printed-map" inert>
      <div ref={element} />
      <Credit />
    </div>
  );
}
