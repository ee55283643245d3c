/** Everything that the user made, in one file. */

import { kept } from "../../app/catalogue";
import { type Profile, type Trip, mergeBackup, writeBackup } from "../../app/core";
import { notify } from "../../app/notices";
import { belongings, restoreBelongings } from "../../storage/belongings";
import { keptCities } from "../../storage/cities";
import { loadTrips, saveTrip } from "../../storage/trips";
import { saveFile } from "../../ui/files";
import { count } from "../../ui/format";
import { reloadCity } from "./library";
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
  const [made, all] = [await everything(), await belongings()];
  // A backup that is too large to restore would be worse than one without its largest cities.
  let room = MOST_MEGABYTES * 1e6 - new Blob([writeBackup(made)]).size;
  all.sort((a, b) => a.text.length - b.text.length);
  const fitting = all.filter((one) => (room -= new Blob([JSON.stringify(one)]).size + 20) > 0);
  saveFile(name, "application/json", writeBackup({ ...made, belongings: fitting }));
  const lacking = all
    .slice(fitting.length)
    .map(({ name }) => name)
    .join(", ");
  const text = `A backup holds ${MOST_MEGABYTES} MB, so this one lacks ${lacking}. Keep their files.`;
  if (lacking) notify({ text, problem: true });
}

/** Adds what is not here yet. Nothing is ever replaced. */
export async function restoreBackup(file: File): Promise<void> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`it is over ${MOST_MEGABYTES} MB`);
  const added = mergeBackup(await file.text(), await everything());
  const { cities, others } = await restoreBelongings(added.belongings ?? []);
  kept.value = await keptCities();
  if (cities > 0 && trip.value) void reloadCity(trip.value.city);
  added.profiles.forEach(saveProfile);
  let trips = 0;
  for (const restored of added.trips) {
    const first = await saveTrip(restored, 0);
    const last = first === "conflict" ? await saveTrip({ ...restored, id: freshId() }, 0) : first;
    if (last === "saved") trips += 1;
  }
  const more = [
    cities && `${cities} ${cities > 1 ? "cities" : "city"}`,
    others && count(others, "other item"),
  ];
  const also = cities + others > 0 ? ` Also ${more.filter(Boolean).join(" and ")}.` : "";
  notify({
    text:
      added.trips.length + added.profiles.length + cities + others === 0
        ? "Everything in this backup is here already."
        : `Restored ${count(trips, "trip")} and ${count(added.profiles.length, "profile")}.${also}`,
  });
}
