/** Starting, opening and importing whole trips. */

import { batch, signal } from "@preact/signals";
import { siteAddress } from "../../app/assets";
import { cities, loadCatalogue } from "../../app/catalogue";
import { type Flag, type Trip, cityOfLink } from "../../app/core";
import { causeOf, notify, report } from "../../app/notices";
import { warmUpPlanning } from "../../engine/planning";
import { setting } from "../../storage/settings";
import { type SavedTrip, loadTrip, loadTrips } from "../../storage/trips";
import { type OpenCity, city, loadCity, showCity } from "./city";
import { inTurn, run } from "./editing";
import { closePanels } from "./panels";
import { loadProfiles, usualProfile } from "./profiles";
import { freshId, keepSaving, noteSaved } from "./saving";
import { keepTime, readClock, rehearsed, today } from "./today";
import { begin, showDay, trip } from "./trip";

const LINK = "#trip=";

/** Why there is nothing to show, if starting failed. */
export const failure = signal<string>();

/** What no longer holds of a trip that was opened. It is about that very copy. */
export const outdated = signal<{ trip: Trip; flags: Flag[] }>();

export function linkTo(fragment: string): string {
  return new URL(LINK + fragment, siteAddress ?? location.href).href;
}

function show(next: Trip, where: OpenCity | undefined): void {
  batch(() => {
    showCity(where);
    begin(next);
    showDay(0);
    closePanels();
    rehearsed.value = undefined;
  });
}

/** Shows the trip that `make` gives. If that fails, the page stays as it was. */
async function withCity(id: string, make: (where: OpenCity) => Promise<Trip>): Promise<void> {
  const where = await loadCity(id);
  try {
    show(await make(where), where);
  } finally {
    if (city.value !== where) where.planning.close();
  }
}

/** What a new trip has in place of the usual. */
type Given = Partial<Pick<Trip, "name" | "request" | "profile">>;

function create(cityId: string, given?: Given): Promise<void> {
  return withCity(cityId, async ({ planning, name }) => {
    const blank = await planning.ask("blankTrip", usualProfile(), Date.now());
    const { request, ...rest } = { ...blank, name, ...given };
    const { profile } = rest;
    const named = { ...rest, request: { days: [] }, id: freshId(), city: cityId };
    return (await run(planning, named, { type: "wishes", request, profile })).trip;
  });
}

/** Turns to today, and checks the trip against the city as it is now. */
async function review(): Promise<void> {
  const [shown, where] = [trip.value, city.value];
  if (!shown || !where) return;
  await readClock();
  showDay(today.value?.day ?? 0);
  outdated.value = { trip: shown, flags: await where.planning.ask("recheck", shown) };
}

/** The trip is shown as it was saved, even without its city. */
async function open(saved: Trip): Promise<void> {
  const where = await loadCity(saved.city).catch((error: unknown) => {
    report(error, "The trip is shown without its map.");
    return undefined;
  });
  show(saved, where);
  await review();
}

export function newTrip(cityId: string, given?: Given): Promise<void> {
  return inTurn(() => create(cityId, given));
}

/** After a city's kept file has changed. A trip in it stays, and is checked against it. */
export function reloadCity(id: string): Promise<void> {
  return inTurn(async () => {
    if (trip.value?.city !== id) return;
    showCity(await loadCity(id, true));
    await review();
  });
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
    await withCity(cityOfLink(fragment), async (where) => {
      const shared = await where.planning.ask("openLink", fragment);
      // The sender's profile must not be taken for one of the same name here.
      const profile = { ...shared.profile, name: `Shared: ${shared.name}` };
      return { ...shared, profile, id: freshId(), city: where.id };
    });
    await review();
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
  warmUpPlanning();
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

export function rename(name: string): Promise<void> {
  return inTurn(() => {
    if (trip.value) trip.value = { ...trip.value, name };
  });
}

export function duplicate(): Promise<void> {
  return inTurn(() => {
    if (trip.value) begin({ ...trip.value, id: freshId(), name: `${trip.value.name} (copy)` });
  });
}
