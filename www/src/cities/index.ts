/** All that the Plan view loads on demand. */

import type { ComponentType } from "preact";
import { FriendPanel } from "../learning/FriendPanel";
import { TravelsPanel } from "../learning/TravelsPanel";
import { city } from "../plan/state/city";
import { type Extra, openPanel, panel } from "../plan/state/panels";
import { PublishPanel } from "../publish/PublishPanel";
import { AddCityPanel } from "./AddCityPanel";
import { addFile } from "./adding";
import { CitiesPanel } from "./CitiesPanel";
import { addData, dropped } from "./data";
import { DataPanel } from "./DataPanel";
import { bringList } from "./lists";
import { ListsPanel } from "./ListsPanel";
import "../styles/cities.css";

export { startExtras } from "../app/extras";

export const panels: Record<Extra, ComponentType> = {
  addCity: AddCityPanel,
  lists: ListsPanel,
  data: DataPanel,
  cities: CitiesPanel,
  publish: PublishPanel,
  travels: TravelsPanel,
  friend: FriendPanel,
};

/** Overpass JSON can be either, so there the open panel decides. */
function isMap({ name }: File, open: Extra | undefined): boolean {
  return /\.(pbf|osm|flaneur)$/i.test(name) || (/\.json$/i.test(name) && open === "addCity");
}

/** An Overpass reply with streets in it has ways that list their nodes. */
async function holdsStreets(file: File): Promise<boolean> {
  const isReply = (await file.slice(0, 1000).text()).includes('"osm3s"');
  return isReply && (file.size > 20e6 || /"highway"\s*:/.test(await file.text()));
}

/** A zip ends with the names of its files. */
async function isTimetable(file: File): Promise<boolean> {
  return /\.zip$/i.test(file.name) && /stop_times\./i.test(await file.slice(-65_536).text());
}

export async function receive(files: File[]): Promise<void> {
  for (const file of files) {
    const open = panel.value?.is === "extra" ? panel.value.which : undefined;
    if (city.value && (await isTimetable(file))) {
      if (open !== "data") openPanel({ is: "extra", which: "data" });
      dropped.value = "timetable";
      await addData(city.value.id, "timetable", [file]);
      continue;
    }
    const map = isMap(file, open) || (open !== "lists" && (await holdsStreets(file)));
    const which = map ? "addCity" : "lists";
    if (open !== which) openPanel({ is: "extra", which });
    await (map ? addFile(file) : bringList(file));
  }
}
