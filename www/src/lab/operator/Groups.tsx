/** The groups that were formed, and the tour of the chosen one. */

import { Download } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Operation, type TourGroup, groupSheets, zipGroupSheets } from "../../app/extras";
import { attempt } from "../../app/notices";
import { topicLabel } from "../../plan/Glyph";
import { Button } from "../../ui/buttons";
import { saveFile } from "../../ui/files";
import { clock, count, distance, line } from "../../ui/format";
import { Callout, Fold, Row } from "../../ui/layout";
import { LabMap } from "../LabMap";

function GroupTour(props: { group: TourGroup; cityFile: Uint8Array; onSave: () => void }): VNode {
  const { name, tourists, trip } = props.group;
  const { days } = trip.itinerary;
  const stops = days.flatMap((day) => day.stops);
  const figure = useMemo(() => {
    const legs = days.flatMap((day) => [...day.stops.map(({ leg }) => leg), day.return]);
    const path = legs.flatMap((leg) => leg.path).map(([lat, lon]) => ({ lat, lon }));
    const pins = stops.map(({ lat, lon, name }, index) => {
      return { at: { lat, lon }, label: String(index + 1), title: name, class: "day-0" };
    });
    return { routes: [{ path, class: "day-0" }], pins, frame: path };
  }, [trip]);
  return (
    <section class="stack" aria-label={name}>
      <div class="heading">
        <div class="grow">
          <h3>{name}</h3>
          <p class="soft">{line(count(stops.length, "stop"), distance(trip.itinerary.metres))}</p>
        </div>
        <Button icon={Download} onClick={props.onSave}>
          Its sheet
        </Button>
      </div>
      <LabMap label={`The tour of ${name}`} figure={figure} cityFile={props.cityFile} />
      <ol class="tour-stops" aria-label={`Itinerary of ${name}`}>
        {stops.map(({ key, begin, name }, index) => (
          <li key={key}>
            <time class="soft">{clock(begin)}</time> {index + 1}. {name}
          </li>
        ))}
      </ol>
      <Fold title={count(tourists.length, "tourist")}>
        <p>{tourists.join(", ")}</p>
      </Fold>
    </section>
  );
}

export function Groups({
  operation,
  cityFile,
}: {
  operation: Operation;
  cityFile: Uint8Array;
}): VNode {
  const { groups, remarks, spareGuides } = operation;
  useLayoutEffect(() => void performance.mark("groups-shown"), [operation]);
  const [chosen, choose] = useState(0);
  const index = chosen < groups.length ? chosen : 0;
  const [shown, people] = [groups[index], groups.flatMap(({ tourists }) => tourists).length];
  const saveOne = (): void => {
    const sheet = groupSheets(operation)[index];
    if (sheet) saveFile(sheet.file, "text/csv", sheet.text);
  };
  const saveAll = (): void =>
    saveFile("groups.zip", "application/zip", zipGroupSheets(operation).slice());
  return (
    <>
      <div class="heading">
        <div class="grow">
          <h2 aria-live="polite">
            {count(people, "tourist")} in {count(groups.length, "group")}
          </h2>
          {spareGuides.length > 0 && <p class="soft">Not needed: {spareGuides.join(", ")}</p>}
        </div>
        <Button look="primary" icon={Download} onClick={() => attempt(saveAll)}>
          All sheets
        </Button>
      </div>
      {remarks.length > 0 && (
        <Callout warning>
          <Fold title={count(remarks.length, "remark")} open={remarks.length < 4}>
            {remarks.map((remark) => (
              <p key={remark}>{remark}</p>
            ))}
          </Fold>
        </Callout>
      )}
      <div class="tour-groups">
        <ul aria-label="Groups">
          {groups.map(({ name, tourists, guide, likes }, at) => (
            <Row
              key={name}
              title={line(name, guide ?? "no guide")}
              detail={line(count(tourists.length, "tourist"), likes.map(topicLabel).join(", "))}
              current={at === index}
              onClick={() => choose(at)}
            />
          ))}
        </ul>
        {shown && <GroupTour group={shown} cityFile={cityFile} onSave={() => attempt(saveOne)} />}
      </div>
    </>
  );
}
