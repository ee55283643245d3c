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

const CALM_MS = 60;
/** A little over the length of Leaflet's zoom. */
const ZOOM_MS = 330;

const itinerary = computed(() => trip.value?.itinerary);
const named = computed(() => itinerary.value && { itinerary: itinerary.value, day: day.value });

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
  const { left, bottom } = insets();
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

/** Moves the map to what the page is about now. */
function aim(map: MapView): void {
  const { selected, ring } = marks.value;
  const at = selected && { lat: selected.lat, lon: selected.lon };
  if (ring) map.frameRing(...ring, insets());
  else if (at && (isUsersView || picking.value)) reveal(at);
  else if (at) map.frameRing(at, SURROUNDINGS, insets());
  else if (!isUsersView && !picking.value) frameDay();
}

/** Aims once things have stopped changing. Leaflet drops a move that is asked for in a zoom. */
function keepAiming(map: MapView): () => void {
  const subject = computed(() => `${trip.value?.city} ${trip.value?.id} ${day.value}`);
  const target = computed(() => JSON.stringify([marks.value.selected, marks.value.ring, insets()]));
  let [framed, restsAt] = [subject.peek(), 0];
  return effect(() => {
    void [named.value, target.value];
    if (framed !== subject.value) isUsersView = false;
    framed = subject.value;
    const move = (): void => {
      restsAt = performance.now() + ZOOM_MS;
      aim(map);
    };
    const timer = setTimeout(move, Math.max(CALM_MS, restsAt - performance.now()));
    return () => clearTimeout(timer);
  });
}

function follow(map: MapView, element: HTMLElement): (() => void)[] {
  const resizing = new ResizeObserver(() => {
    if (matchMedia("print").matches) return;
    map.resized();
    cropForPrint(element);
    aim(map);
  });
  resizing.observe(element);
  let drawn: unknown;
  let framed: unknown = null;
  return [
    () => resizing.disconnect(),
    effect(() => {
      const layers = city.value?.tiles.layers({ dark: isDark.value }, () => named.peek());
      map.setTiles(...(layers ?? []));
    }),
    effect(() => {
      if (!named.value) return;
      if (drawn !== named.value.itinerary) map.setItinerary((drawn = named.value.itinerary));
      // Another city is not glided to.
      if (framed !== city.value) frameDay(false);
      framed = city.value;
      map.showDay(day.value, { ...marks.value, here: here.value });
    }),
    effect(() => void (named.value && city.peek()?.tiles.rename(element))),
    effect(() => cropForPrint(element)),
    keepAiming(map),
  ];
}

/** Gives the function that takes the map down again. */
export function mountMap(element: HTMLElement): () => void {
  // Leaflet adds its event after the id.
  const onPin = (id: string): void => showPlace(id);
  const map = (view = new MapView(leaflet, element, (...tap) => void onTap(...tap), onPin));
  const listening = new AbortController();
  const moved = (): void => void (isUsersView = true);
  for (const gesture of ["wheel", "dblclick", "keydown", "touchmove"]) {
    element.addEventListener(gesture, moved, { passive: true, signal: listening.signal });
  }
  element.addEventListener("mousemove", ({ buttons }) => buttons && moved(), listening);
  // Two tasks, since the first run of each half is slow.
  let stops: (() => void)[] = [];
  const starting = setTimeout(() => (stops = follow(map, element)));
  return () => {
    clearTimeout(starting);
    stops.forEach((stop) => stop());
    listening.abort();
    map.free();
    view = undefined;
  };
}
