import { cities, download } from "../app/catalogue";
import { whileBusy } from "../plan/state/busy";
import { type CityCopy, keptCity } from "../storage/cities";

/** A city's file, from this device or else from the site. */
export async function cityCopy(id: string): Promise<CityCopy> {
  const [copy, entry] = [await keptCity(id), cities.value.find((city) => city.id === id)];
  if (copy) return copy;
  if (!entry) throw new Error("this city is not on this device");
  return whileBusy(`Downloading ${entry.name}`, (cancel, tell) => download(entry, cancel, tell));
}
