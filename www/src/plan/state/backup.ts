/** Everything that the user made, in one file. */

import { type Profile, type Trip, mergeBackup, writeBackup } from "../../app/core";
import { notify } from "../../app/notices";
import { loadTrips, saveTrip } from "../../storage/trips";
import { saveFile } from "../../ui/files";
import { count } from "../../ui/format";
import { profiles, saveProfile } from "./profiles";
import { allSaved, freshId } from "./saving";
import { trip } from "./trip";

const MOST_MEGABYTES = 100;

/** The trip on screen counts even if storage could not take it. */
async function everything(): Promise<{ trips: Trip[]; profiles: Profile[] }> {
  await allSaved();
  const shown = trip.value;
  const others = (await loadTrips()).saved.map(({ trip }) => trip);
  const trips = shown ? [shown, ...others.filter(({ id }) => id !== shown.id)] : others;
  return { trips, profiles: profiles.value };
}

export async function downloadBackup(): Promise<void> {
  const name = `flaneur-backup-${new Date().toISOString().slice(0, 10)}.json`;
  saveFile(name, "application/json", writeBackup(await everything()));
}

/** Adds what is not here yet. Nothing is ever replaced. */
export async function restoreBackup(file: File): Promise<void> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`it is over ${MOST_MEGABYTES} MB`);
  const added = mergeBackup(await file.text(), await everything());
  added.profiles.forEach(saveProfile);
  let trips = 0;
  for (const restored of added.trips) {
    const first = await saveTrip(restored, 0);
    const last = first === "conflict" ? await saveTrip({ ...restored, id: freshId() }, 0) : first;
    if (last === "saved") trips += 1;
  }
  notify({
    text:
      added.trips.length + added.profiles.length === 0
        ? "Everything in this backup is here already."
        : `Restored ${count(trips, "trip")} and ${count(added.profiles.length, "profile")}.`,
  });
}
