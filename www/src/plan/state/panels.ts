/** The panels that are open over the itinerary, and what they mark on the map. */

import { computed, signal } from "@preact/signals";
import type { LatLon, Marks } from "../../app/core";
import { sheetHeight } from "../../ui/Sheet";

/** The panels that are loaded on demand. */
export type Extra = "addCity" | "lists" | "data" | "cities" | "publish" | "travels" | "friend";

/** With neither, the list of members. */
export interface PartyPage {
  page?: "invite" | "decide";
  member?: string;
}

export type Panel =
  | ({ is: "party" } & PartyPage)
  | { is: "extra"; which: Extra }
  | { is: "trips" | "days" | "interests" | "wishes" | "share" | "find" | "ownPlace" }
  /** `stop` tells apart two stops at one place. */
  | { is: "place"; id: string; stop?: string }
  /** Without `day`, for every day. */
  | { is: "waypoint"; which: "start" | "end"; day?: number }
  | { is: "suggestions"; day: number }
  | { is: "nearby" | "swap"; stop: string };

const stack = signal<Panel[]>([]);

export const panel = computed(() => stack.value.at(-1));
export const depth = computed(() => stack.value.length);

export const marks = signal<Marks>({});

/** Set while a panel waits for a tap on the map. */
export const picking = signal<(at: LatLon) => unknown>();

/** Opens a panel in place of any others. */
export function openPanel(next: Panel): void {
  stack.value = [next];
  if (sheetHeight.value === "low") sheetHeight.value = "half";
}

/** Opens a panel that leads back to the present one. */
export function pushPanel(next: Panel): void {
  stack.value = [...stack.value, next];
}

export function closePanel(): void {
  stack.value = stack.value.slice(0, -1);
}

export function closePanels(): void {
  stack.value = [];
}

/** From a list of places, the card leads back to the list. */
export function showPlace(id: string, stop?: string): void {
  const listing = stack.value.filter(({ is }) =>
    ["find", "suggestions", "nearby", "swap"].includes(is),
  );
  stack.value = [...listing.slice(-1), { is: "place", id, stop }];
  sheetHeight.value = "half";
}
