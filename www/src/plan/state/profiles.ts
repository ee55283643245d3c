/** Named profiles. A trip carries a copy of the one it was planned for. */

import { signal } from "@preact/signals";
import { type Profile, ProfileStore, newProfile } from "../../app/core";
import { notify } from "../../app/notices";
import { prefix } from "../../storage/prefix";
import { locally, remember, setting } from "../../storage/settings";

export const profiles = signal<Profile[]>([]);

let opened: ProfileStore | undefined;

function withStore<T>(use: (store: ProfileStore) => T): T | undefined {
  return locally(() => {
    const store = (opened ??= new ProfileStore(prefix));
    const result = use(store);
    profiles.value = store.all().profiles;
    return result;
  });
}

export function loadProfiles(): void {
  const unreadable = withStore((store) => store.all().unreadable) ?? [];
  for (const text of unreadable) notify({ text, problem: true });
  addEventListener("storage", () => withStore(() => undefined));
}

export function storedProfile(name: string | undefined): Profile | undefined {
  return withStore((store) => store.all().profiles.find((profile) => profile.name === name));
}

/** The profile that a new trip starts from. */
export function usualProfile(): Profile {
  return storedProfile(setting("profile")) ?? profiles.value[0] ?? newProfile(navigator.language);
}

export function saveProfile(profile: Profile): void {
  withStore((store) => store.save(profile));
}

export function makeUsual({ name = "" }: Profile): void {
  remember("profile", name);
}

export function deleteProfile({ name = "" }: Profile): void {
  withStore((store) => store.remove(name));
}
