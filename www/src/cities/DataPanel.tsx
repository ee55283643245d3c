import {
  Bus,
  Camera,
  CarFront,
  Footprints,
  MessageSquareText,
  Hourglass,
  type LucideIcon,
  Siren,
  Star,
  Trash2,
  UsersRound,
} from "lucide-preact";
import type { VNode } from "preact";
import type { Supplement } from "../app/extras";
import { city } from "../plan/state/city";
import type { KeptData } from "../storage/cities";
import { Button } from "../ui/buttons";
import { Callout, Fold } from "../ui/layout";
import { useAnswer } from "../ui/useAnswer";
import { addData, dataChanges, dropped, removeData } from "./data";
import { DropZone, Failure } from "./parts";
import { correctionsOf } from "./shelf";

const KINDS: [Supplement, LucideIcon, title: string, hint: string][] = [
  [
    "timetable",
    Bus,
    "Timetables",
    "GTFS feeds, as zip files. The operator's website usually has one.",
  ],
  [
    "traffic",
    CarFront,
    "Traffic",
    "A table with hour and speed, or vehicles' GPS tracks. Only mean speeds are kept.",
  ],
  [
    "queues",
    Hourglass,
    "Queues",
    "A table with place, hour and minutes, and perhaps weekday or date.",
  ],
  [
    "crowds",
    UsersRound,
    "Crowds",
    "A table with place or sensor, hour and count. Choose any table of the sensors' lat and lon with it.",
  ],
  ["photos", Camera, "Photo spots", "A table with lat, lon and perhaps user, for scenic ways."],
  ["incidents", Siren, "Incidents", "A table with lat, lon and perhaps weight, for safe ways."],
  [
    "ratings",
    Star,
    "Street ratings",
    "A table with lat, lon and a rating up to 5, or beauty, quiet and happiness.",
  ],
  [
    "visits",
    Footprints,
    "Visits",
    "Tables of photos, check-ins or trips. The Lab has more settings, and keeps no trails.",
  ],
  ["reviews", MessageSquareText, "Reviews", "A table with place and text, in English."],
];

function Kept({ id, data }: { id: string; data: KeptData }): VNode {
  return (
    <>
      {data.fault && <Callout warning>This no longer applies, because of {data.fault}</Callout>}
      <div role="status">
        {data.remarks.map((remark) => (
          <p key={remark}>{remark}</p>
        ))}
      </div>
      <Button icon={Trash2} onClick={() => removeData(id, data.kind)}>
        Remove
      </Button>
    </>
  );
}

export function DataPanel(): VNode {
  const { id = "", name } = city.value ?? {};
  const { value, error } = useAnswer(() => correctionsOf(id), [id, dataChanges.value]);
  return (
    <>
      <p class="soft">
        For {name}. The files stay on this device, and apply again when its map is refreshed.
      </p>
      <Failure />
      {error && <Callout warning>{error}</Callout>}
      {KINDS.map(([kind, icon, title, hint]) => {
        const data = value?.data?.find((kept) => kept.kind === kind);
        return (
          <Fold
            key={kind}
            title={title}
            icon={icon}
            open={kind === dropped.value || undefined}
            state={data?.files.map((file) => file.name).join(", ")}
          >
            {data && <Kept id={id} data={data} />}
            <DropZone
              label={`${title} files`}
              hint={hint}
              onFiles={(files) => addData(id, kind, files)}
            />
          </Fold>
        );
      })}
    </>
  );
}
