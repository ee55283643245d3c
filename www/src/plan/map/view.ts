/** Keeps the Rust map in step with the page's state. */

import { computed, effect, untracked } from "@preact/signals";
import * as leaflet from "leaflet";
import "leaflet/dist/leaflet.css";
import { type Insets, type LatLon, MapView } from "../../app/core";
import { report } from "../../app/notices";
import { isDark, isVeryWide, isWide } from "../../ui/screen";
import { sheetHeight, sheetPixels } from "../../ui/Sheet";
import { city } from "../state/city";
import { closePanels, marks, panel, picking, showPlace } from "../state/panels";
import { here } from "../state/today";
import { day, trip } from "../state/trip";

/** The width of a side panel with its gap, as in styles/frame.css. */
const SIDE = 404;
const AIR = 22;
/** Metres shown round a place whose card is open. */
const SURROUNDINGS = 240;
/** The width of a printed page. */
const PAGE = 680;

let view: MapView | undefined;
/** Once the user has moved the map, a new plan leaves it where it is. */
let isUsersView = false;

function insets(): Insets {
  if (isWide.value) {
    const panels = panel.value && isVeryWide.value ? 2 : 1;
    return { top: 2 * AIR, right: 3 * AIR, bottom: 2 * AIR, left: panels * SIDE + 2 * AIR };
  }
  const sheet = sheetPixels(sheetHeight.value === "low" ? "low" : "half");
  return { top: 58 + AIR, right: AIR, bottom: sheet + AIR + 8, left: AIR };
}

export function frameDay(glide = true): void {
  isUsersView = false;
  untracked(() => view?.frameDay(day.value, insets(), glide));
}

export function reveal({ lat, lon }: LatLon): void {
  untracked(() => view?.reveal({ lat, lon }, insets()));
}

export function zoomBy(doublings: number): void {
  isUsersView = true;
  view?.zoomBy(doublings);
}

async function onTap(lat: number, lon: number, zoom: number): Promise<void> {
  if (picking.value) return void picking.value({ lat, lon });
  const id = await city.value?.tiles.placeAt(lat, lon, zoom, day.value).catch(report);
  if (id) showPlace(id);
  else if (panel.value?.is === "place") closePanels();
}

/** Tells styles/print.css which part of the map is in sight. */
function cropForPrint(element: HTMLElement): void {
  const { left, bottom } = untracked(insets);
  const covered = isWide.peek() ? [left - 2 * AIR, 0] : [0, bottom - AIR];
  const sizes = {
    width: innerWidth,
    height: innerHeight,
    "covered-left": covered[0],
    "covered-bottom": covered[1],
  };
  const style = element.parentElement?.style;
  for (const [name, pixels] of Object.entries(sizes))
    style?.setProperty(`--${name}`, `${pixels}px`);
  style?.setProperty("--print-scale", `${Math.min(1, PAGE / (innerWidth - (covered[0] ?? 0)))}`);
}

function follow(map: MapView, element: HTMLElement): (() => void)[] {
  const itinerary = computed(() => trip.value?.itinerary);
  const subject = computed(() => `${trip.value?.city} ${trip.value?.id} ${day.value}`);
  const named = computed(() => itinerary.value && { itinerary: itinerary.value, day: day.value });
  const room = computed(() => JSON.stringify(insets()));
  let [framed, drawn]: unknown[] = [];
  const resizing = new ResizeObserver(() => {
    if (matchMedia("print").matches) return;
    map.resized();
    cropForPrint(element);
    if (!isUsersView) frameDay(false);
  });
  resizing.observe(element);
  return [
    () => resizing.disconnect(),
    effect(() => {
      if (!itinerary.value) return;
      if (drawn !== itinerary.value) map.setItinerary((drawn = itinerary.value));
      const { selected, ring } = marks.value;
      void room.value;
      cropForPrint(element);
      if (framed !== subject.value) frameDay(framed !== undefined);
      else if (!isUsersView && !selected && !ring && !picking.peek()) frameDay();
      framed = subject.value;
      map.showDay(day.value, { ...marks.value, here: here.value });
    }),
    effect(() => {
      const { selected, ring } = marks.value;
      if (ring) map.frameRing(...ring, untracked(insets));
      else if (selected && (isUsersView || picking.peek())) reveal(selected);
      else if (selected)
        map.frameRing({ lat: selected.lat, lon: selected.lon }, SURROUNDINGS, untracked(insets));
    }),
    effect(() =>
      map.setTiles(...(city.value?.tiles.layers(isDark.value, () => named.peek()) ?? [])),
    ),
    effect(() => void (named.value && city.peek()?.tiles.rename(element))),
  ];
}

/** Gives the function that takes the map down again. */
export function mountMap(element: HTMLElement): () => void {
  const map = (view = new MapView(leaflet, element, (...tap) => void onTap(...tap), showPlace));
  const listening = new AbortController();
  const moved = (): void => void (isUsersView = true);
  for (const gesture of ["wheel", "dblclick", "keydown", "touchmove"]) {
    element.addEventListener(gesture, moved, { passive: true, signal: listening.signal });
  }
  element.addEventListener("mousemove", ({ buttons }) => buttons && moved(), listening);
  const stops = follow(map, element);
  return () => {
    stops.forEach((stop) => stop());
    listening.abort();
    map.free();
    view = undefined;
  };
}
