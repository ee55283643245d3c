/** Where the data comes from, and how it is mined. */

import { Dices, FileUp, FolderOpen, SlidersHorizontal } from "lucide-preact";
import type { VNode } from "preact";
import { cities } from "../../app/catalogue";
import { type Discovery, usualMineOptions } from "../../app/extras";
import { Button } from "../../ui/buttons";
import { Amount, Select, Switch } from "../../ui/fields";
import { FilesField } from "../../ui/FilesField";
import { Callout, Fold } from "../../ui/layout";
import { chooseCity, cityId, failure, mineFiles, options, set, simulate } from "./mining";

const SIMULATED_VISITORS = 600;

const DISCOVERIES: [Discovery | undefined, string][] = [
  [undefined, "Only if none are known"],
  ["mean-shift", "By mean shift"],
  ["p-dbscan", "By P-DBSCAN"],
  ["dbscan", "By DBSCAN"],
];

const ZONES: [string | undefined, string][] = [
  [undefined, "The data's own zone"],
  ["Australia/Melbourne", "Public Flickr data sets (Melbourne)"],
  ["UTC", "UTC"],
  ...Intl.supportedValuesOf("timeZone").map((zone): [string, string] => [zone, zone]),
];

const AMOUNTS = [
  ["radius", "Radius, metres", 5, 2000],
  ["gapHours", "New trip after, hours", 1, 720],
  ["residentDays", "Resident after, days", 0, 3650],
  ["stayMinutes", "Shortest stay, minutes", 1, 120],
  ["leastVisitors", "Fewest visitors a figure", 3, 1000],
] as const;

function Settings(): VNode {
  const now = options.value;
  return (
    <Fold title="Settings" icon={SlidersHorizontal} state={now.clockZone ?? undefined}>
      <Select
        label="Clocks are in"
        value={now.clockZone ?? undefined}
        options={ZONES}
        onChange={(clockZone) => set({ clockZone })}
      />
      <Select
        label="Discover places"
        value={now.discover ?? undefined}
        options={DISCOVERIES}
        onChange={(discover) => set({ discover })}
      />
      <div class="sides">
        {AMOUNTS.map(([key, label, min, max]) => (
          <Amount
            key={key}
            {...{ label, min, max }}
            value={now[key]}
            onChange={(value) => set({ [key]: value ?? usualMineOptions()[key] })}
          />
        ))}
      </div>
      <Switch
        label="Cut given trips anew"
        hint="Also drops their residents and bad clocks"
        value={now.recut ?? false}
        onChange={(recut) => set({ recut })}
      />
    </Fold>
  );
}

export function Sources(): VNode {
  return (
    <>
      <div class="drop picker">
        <FileUp size={24} />
        <span class="grow">
          <span class="name">Choose or drop files</span>
          <small>Tables of photos, check-ins, trips and places; photo files; GPS tracks</small>
        </span>
        <FilesField label="Visit files" onFiles={mineFiles} />
      </div>
      <div class="wrap">
        <Button icon={Dices} onClick={() => simulate(SIMULATED_VISITORS)}>
          Try simulated visitors
        </Button>
        <span class="button quiet picker">
          <FolderOpen size={17} /> Choose a folder
          <FilesField label="Folder of visit files" folder onFiles={mineFiles} />
        </span>
      </div>
      {failure.value && (
        <Callout warning>
          <p role="alert">{failure.value}</p>
        </Callout>
      )}
      <Select
        label="City"
        value={cityId.value}
        options={[["", "None"], ...cities.value.map(({ id, name }) => [id, name] as const)]}
        onChange={chooseCity}
      />
      <Settings />
    </>
  );
}
