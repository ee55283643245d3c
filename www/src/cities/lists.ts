/** A user's lists. Each is kept beside a city, and applied again to every new edition of its map. */

import { signal } from "@preact/signals";
import { kept } from "../app/catalogue";
import { type HandPin, type KeptList, type ListReport, describeCity } from "../app/extras";
import { notify } from "../app/notices";
import { city } from "../plan/state/city";
import { newTrip, reloadCity } from "../plan/state/library";
import { openPanel } from "../plan/state/panels";
import { usualProfile } from "../plan/state/profiles";
import { keptCity } from "../storage/cities";
import { step, task } from "./jobs";
import { type Corrected, correct, freeId, opened, remove, store } from "./shelf";

const MATCHING = "Matching the list";

export interface Checked {
  list: KeptList;
  report: ListReport;
}

/** The lists of the city last looked at. */
export const checked = signal<{ city: string; lists: Checked[] }>();

function show({ copy, corrections, reports }: Corrected): Checked[] {
  const lists = (corrections?.lists ?? []).flatMap((list, index) =>
    reports[index] ? [{ list, report: reports[index] }] : [],
  );
  checked.value = { city: copy.entry.id, lists };
  return lists;
}

export async function checkLists(id: string): Promise<void> {
  const { base, lists } = await opened(id);
  const before = checked.value;
  const corrected = await correct(base, lists);
  if (checked.value === before) show(corrected);
}

async function save(corrected: Corrected): Promise<Checked[]> {
  await store(corrected);
  await reloadCity(corrected.copy.entry.id);
  return show(corrected);
}

/** A list of the same name or contents gives way to this one, and leaves it its pins. */
async function withList(id: string, list: KeptList): Promise<Corrected> {
  const { base, lists } = await opened(id);
  const old = lists.findIndex(({ name, text }) => name === list.name || text === list.text);
  const all = lists[old] ? lists.with(old, { ...list, pins: lists[old].pins }) : [...lists, list];
  return correct(base, all, MATCHING);
}

function isAtHome({ corrections, reports }: Corrected, list: KeptList): boolean {
  const report = reports[corrections?.lists.findIndex(({ name }) => name === list.name) ?? -1];
  return !report?.located || report.unplaced.length < report.entries;
}

/** The open city, or failing that another here, or failing that a city made of the list alone. */
async function home(list: KeptList): Promise<Corrected> {
  const isOpen = ({ id }: { id: string }): number => Number(id === city.value?.id);
  for (const { id } of kept.value.toSorted((a, b) => isOpen(b) - isOpen(a))) {
    const corrected = await withList(id, list);
    if (isAtHome(corrected, list)) return corrected;
  }
  const entry = { id: "", name: list.name, bytes: 0, origin: { kind: "list" } } as const;
  const { copy, ...rest } = await correct({ entry }, [list], MATCHING);
  const id = freeId(describeCity(copy.file).slug);
  return { ...rest, copy: { ...copy, entry: { ...copy.entry, id } } };
}

async function planWalk(id: string, { list, report: { ids } }: Checked): Promise<void> {
  const copy = await keptCity(id);
  if (!copy || ids.length === 0) throw new Error("none of its places is on the map yet");
  const profile = { ...usualProfile(), name: `List: ${list.name}` };
  const wishes = await step("Planning", (jobs) =>
    jobs.listWishes(copy.file, ids, profile, Date.now()),
  );
  await newTrip(id, { ...wishes, name: list.name });
  const taken = wishes.request.mustSee?.length ?? 0;
  if (taken === ids.length) return;
  const text = `A week holds about ${taken} of your ${ids.length} places, so the best known were taken.`;
  notify({ text, lasting: true });
}

/** Says so where the list's city is not what the user had open. */
function explain({ copy: { entry } }: Corrected, from: string | undefined): void {
  if (entry.origin?.kind === "list") {
    const text = `No map on this device covers ${entry.name}, so its distances are estimates.`;
    notify({ text, lasting: true });
  } else if (entry.id !== from) {
    notify({ text: `The list's places are in ${entry.name}.` });
  }
}

export function bringList(file: File, asWalk = false): Promise<void> {
  return task("The list was not read.", async () => {
    const from = city.value?.id;
    const text = await step("Reading the list", (jobs) => jobs.readList(file));
    performance.mark("list-read");
    const list = { name: file.name.replace(/\.\w{2,8}$/, "") || "My list", text, pins: {} };
    const corrected = await home(list);
    const { id } = corrected.copy.entry;
    const brought = (await save(corrected)).find((one) => one.list.name === list.name);
    if (!brought) return;
    const walks = brought.report.ids.length > 0 && (asWalk || id !== from);
    if (walks) await planWalk(id, brought);
    const { unplaced, remarks } = brought.report;
    if (walks && (!asWalk || unplaced.length + remarks.length > 0)) {
      openPanel({ is: "extra", which: "lists" });
    }
    explain(corrected, from);
  });
}

export function walk(id: string, list: Checked): Promise<void> {
  return task("The list was not planned.", () => planWalk(id, list));
}

export function pin(id: string, name: string, key: string, where: HandPin): Promise<void> {
  return task("The pin was not set.", async () => {
    const { base, lists } = await opened(id);
    const pinned = (list: KeptList): KeptList =>
      list.name === name ? { ...list, pins: { ...list.pins, [key]: where } } : list;
    await save(await correct(base, lists.map(pinned), MATCHING));
  });
}

export function removeList(id: string, { name }: KeptList): Promise<void> {
  return task("The list was not removed.", async () => {
    const { base, lists } = await opened(id);
    const others = lists.filter((list) => list.name !== name);
    if (!base.file && others.length === 0) {
      checked.value = undefined;
      return remove(base.entry);
    }
    await save(await correct(base, others, MATCHING));
    const undo = (): Promise<void> =>
      task("The list was not brought back.", async () => {
        const list = lists.find((list) => list.name === name);
        if (list) await save(await withList(id, list));
      });
    notify({ text: `Removed the list "${name}".`, action: { label: "Undo", run: undo } });
  });
}
