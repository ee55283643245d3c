/** The problem and solver on stage, and the address that reproduces them. */

import { computed, signal } from "@preact/signals";
import { cities, download, keep, loadCatalogue } from "../../app/catalogue";
import { attempt, report } from "../../app/notices";
import { keptCity } from "../../storage/cities";
import {
  type Alteration,
  type Setup,
  type Source,
  type Staged,
  type Syllabus,
  ask,
  onRestart,
} from "../engine";

export type Mode = "watch" | "hand" | "edit" | "race";

export const mode = signal<Mode>("watch");
export const syllabus = signal<Syllabus>();
/** With `follows`, the run is shown at its end, so that the tour follows a change. */
export const staged = signal<Staged & { follows: boolean }>();
/** The code of what is on stage, or why it has none. */
export const code = signal<string | Error>();
/** The place that is being edited. */
export const selected = signal<number>();

export const method = computed(() =>
  syllabus.value?.methods.find(({ solver }) => solver === staged.value?.setup.solver),
);
export const lesson = computed(() => {
  const source = staged.value?.setup.source;
  return source && "lesson" in source ? syllabus.value?.lessons[source.lesson] : undefined;
});

const FRAGMENT = "#classroom=";
/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_MS = 200;

/** Runs ahead of `staged` while the worker is busy. */
let wanted: { setup: Setup; follows: boolean } | undefined;
let isStaging = false;
let openCity: string | undefined;
let addressTimer = 0;

async function needCity(source: Source): Promise<void> {
  if (!("city" in source) || source.city.id === openCity) return;
  const { id } = source.city;
  let copy = await keptCity(id);
  if (!copy) {
    await loadCatalogue();
    const entry = cities.value.find((city) => city.id === id);
    if (!entry) throw new Error(`this site has no city called "${id}"`);
    void keep((copy = await download(entry)));
  }
  await ask("openCity", id, copy.file);
  openCity = id;
}

export function linkTo(address: string, code: string): string {
  return address.replace(/#.*/, "") + FRAGMENT + code;
}

async function publishCode(): Promise<void> {
  const made = (code.value = await ask("code").catch((error: Error) => error));
  const fragment = made instanceof Error ? "#classroom" : FRAGMENT + made;
  if (location.hash.startsWith("#classroom")) history.replaceState(null, "", fragment);
}

/** Wishes that arrive while one is being staged are joined. One that is refused changes nothing. */
export async function restage(change: Partial<Setup>, follows = false): Promise<void> {
  const base = wanted?.setup ?? staged.value?.setup ?? syllabus.value?.setup;
  if (!base) return;
  wanted = { setup: { ...base, ...change }, follows };
  if (isStaging) return;
  isStaging = true;
  while (wanted) {
    const next: typeof wanted = wanted;
    await attempt(async () => {
      await needCity(next.setup.source);
      staged.value = { ...(await ask("stage", next.setup)), follows: next.follows };
    });
    if (wanted === next) wanted = undefined;
  }
  isStaging = false;
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(publishCode, ADDRESS_MS);
}

onRestart(() => {
  wanted = openCity = undefined;
  return restage({});
});

export function choose(source: Source): Promise<void> {
  selected.value = undefined;
  return restage({ source, changes: [], budget: 100, days: 0 });
}

export function edit(change: Alteration): Promise<void> {
  const changes = (wanted ?? staged.value)?.setup.changes ?? [];
  return restage({ changes: [...changes, change] }, true);
}

export function openFile(file: File | undefined): Promise<void> {
  return attempt(async () => {
    if (file && file.size > 8 << 20) throw new Error("a classroom takes files of up to 8 MB");
    if (file) await choose({ file: await file.text() });
  });
}

export async function openCode(text: string): Promise<void> {
  const setup = await ask("readCode", text);
  selected.value = undefined;
  await restage(setup);
}

/** Opens the run that the address names. */
export async function followAddress(): Promise<void> {
  if (location.hash.startsWith(FRAGMENT) && location.hash !== FRAGMENT + String(code.value)) {
    await openCode(location.hash).catch((error) => report(error, "The link could not be opened."));
  }
  if (!staged.value) await restage({});
}
