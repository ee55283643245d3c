/** Starting, opening and importing whole trips. */

import { batch, signal } from "@preact/signals";
import { cities, loadCatalogue } from "../../app/catalogue";
import { type Trip, readLink } from "../../app/core";
import { causeOf, notify, report } from "../../app/notices";
import { setting } from "../../storage/settings";
import { type SavedTrip, loadTrip, loadTrips } from "../../storage/trips";
import { type OpenCity, city, loadCity, showCity } from "./city";
import { inTurn, run } from "./editing";
import { closePanels } from "./panels";
import { loadProfiles, usualProfile } from "./profiles";
import { freshId, keepSaving, noteSaved } from "./saving";
import { keepTime, now, readClock } from "./today";
import { begin, showDay, trip } from "./trip";

const LINK = "#trip=";

/** Why there is nothing to show, if starting failed. */
export const failure = signal<string>();

/** What no longer holds of a trip that was opened. It is about that very copy. */
export const outdated = signal<{ trip: Trip; flags: string[] }>();

export function linkTo(fragment: string): string {
  return new URL(LINK + fragment, location.href).href;
}

function show(next: Trip, where: OpenCity | undefined): void {
  batch(() => {
    showCity(where);
    begin(next);
    showDay(0);
    closePanels();
  });
}

async function create(cityId: string): Promise<void> {
  const where = await loadCity(cityId);
  try {
    const blank = await where.planning.ask("blankTrip", usualProfile(), Date.now());
    const { request, profile } = blank;
    const named = { ...blank, id: freshId(), name: where.name, city: cityId };
    show((await run(where.planning, named, { type: "wishes", request, profile })).trip, where);
  } finally {
    if (city.value !== where) where.planning.close();
  }
}

/** The trip is shown as it was saved, even without its city. */
async function open(saved: Trip): Promise<void> {
  const where = await loadCity(saved.city).catch((error: unknown) => {
    report(error, "The trip is shown without its map.");
    return undefined;
  });
  show(saved, where);
  if (!where) return;
  await readClock();
  showDay(saved.itinerary.days.findIndex(({ date }) => date === now.value?.date));
  outdated.value = { trip: saved, flags: await where.planning.ask("recheck", saved) };
}

export function newTrip(cityId: string): Promise<void> {
  return inTurn(() => create(cityId));
}

export function openTrip(saved: SavedTrip): Promise<void> {
  return inTurn(() => {
    noteSaved(saved);
    return open(saved.trip);
  });
}

/** A trip from a link becomes a new trip here. A damaged link changes nothing. */
async function openLink(): Promise<void> {
  if (!location.hash.startsWith(LINK)) return;
  const fragment = location.hash.slice(LINK.length);
  history.replaceState(null, "", location.pathname + location.search);
  try {
    const shared = readLink(fragment);
    const profile = { ...shared.profile, name: `Shared: ${shared.name}` };
    await open({ ...shared, profile, id: freshId() });
  } catch (error) {
    report(error, "The link was not opened.");
  }
}

async function resume(): Promise<void> {
  const id = setting("trip");
  const last = id ? await loadTrip(id) : undefined;
  if (last && "cause" in last) {
    const text = `Your last trip could not be read, and is left as it is. ${last.cause}`;
    notify({ text, problem: true });
  }
  const saved = last && "trip" in last ? last : (await loadTrips()).saved[0];
  if (saved) noteSaved(saved);
  await (saved ? open(saved.trip) : create(cities.value[0]?.id ?? ""));
}

export function start(): Promise<void> {
  loadProfiles();
  keepSaving();
  keepTime();
  addEventListener("hashchange", () => inTurn(openLink));
  return inTurn(async () => {
    try {
      await loadCatalogue();
      await openLink();
      if (!trip.value) await resume();
    } catch (error) {
      failure.value = causeOf(error);
    }
  });
}
