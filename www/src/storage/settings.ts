/** Small choices, each a string in local storage. */

import { prefix } from "./prefix";
import { reportStorageTrouble } from "./trouble";

type Setting =
  | `${"address" | "traveller"}-${string}`
  | "overpass-pause"
  | "title"
  | "trip"
  | "profile"
  | "solver";

/** Gives `undefined`, and tells the user, if local storage fails. */
export function locally<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch (error) {
    reportStorageTrouble(error);
    return undefined;
  }
}

export function setting(name: Setting): string | undefined {
  return locally(() => localStorage.getItem(`${prefix}:last-${name}`)) ?? undefined;
}

export function remember(name: Setting, value: string): void {
  locally(() => localStorage.setItem(`${prefix}:last-${name}`, value));
}
