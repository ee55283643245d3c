/** Further data for a city. Like lists, its files are kept and applied to every new edition. */

import { signal } from "@preact/signals";
import type { Supplement } from "../app/extras";
import { notify } from "../app/notices";
import { reloadCity } from "../plan/state/library";
import { type KeptData, keptCity } from "../storage/cities";
import { step, task } from "./jobs";
import { correct, correctionsOf, opened, store } from "./shelf";

/** Counts the changes, for views to follow. */
export const dataChanges = signal(0);

/** The kind of a file that was dropped on the page, whose outcome is to be shown. */
export const dropped = signal<Supplement>();

export async function replaceData(
  id: string,
  kind: Supplement,
  files: KeptData["files"],
): Promise<void> {
  const [{ base, lists }, old] = [await opened(id), (await correctionsOf(id))?.data ?? []];
  const data = [
    ...old.filter((kept) => kept.kind !== kind),
    ...(files.length > 0 ? [{ kind, files, remarks: [] }] : []),
  ];
  const corrected = await correct(base, lists, "Reading the data", data);
  const fault = corrected.corrections?.data?.find((kept) => kept.kind === kind)?.fault;
  if (fault) throw new Error(`in ${fault}`);
  await store(corrected);
  await reloadCity(id);
  dataChanges.value += 1;
}

async function filesOf(id: string, kind: Supplement): Promise<KeptData["files"]> {
  return (await correctionsOf(id))?.data?.find((kept) => kept.kind === kind)?.files ?? [];
}

/** Tracks tell where people went, so only their mean speeds are kept. */
async function speedsOf(id: string, given: File[]): Promise<KeptData["files"][number]> {
  const [copy, names] = [await keptCity(id), given.map(({ name }) => name)];
  if (!copy) throw new Error("this city is not on this device");
  const read = given.map(async (file) => new Uint8Array(await file.arrayBuffer()));
  const contents = await Promise.all(read);
  const table = await step("Reading the traffic", (jobs) =>
    jobs.trafficTable(copy.file, names, contents),
  );
  return { name: `Speeds from ${names.join(", ")}`, bytes: new TextEncoder().encode(table) };
}

/** A file takes the place of an earlier one of the same name. */
export function addData(id: string, kind: Supplement, given: File[]): Promise<void> {
  return task("Nothing was added.", async () => {
    if (kind === "traffic") return replaceData(id, kind, [await speedsOf(id, given)]);
    const kept = (await filesOf(id, kind)).filter((old) =>
      given.every(({ name }) => name !== old.name),
    );
    const read = given.map(async (file) => ({
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    }));
    await replaceData(id, kind, [...kept, ...(await Promise.all(read))]);
  });
}

export function removeData(id: string, kind: Supplement): Promise<void> {
  return task("Nothing was removed.", async () => {
    const files = await filesOf(id, kind);
    await replaceData(id, kind, []);
    const undo = (): Promise<void> =>
      task("It was not brought back.", () => replaceData(id, kind, files));
    notify({
      text: `Removed ${files.map(({ name }) => name).join(", ")}.`,
      action: { label: "Undo", run: undo },
    });
  });
}
