import type { VNode } from "preact";
import { Outlink } from "../../ui/buttons";
import { fullDate } from "../../ui/format";
import { city } from "../state/city";

export function Credit(): VNode | null {
  if (!city.value) return null;
  const { credit, dataDate } = city.value;
  return (
    <p class="credit">
      {credit.includes("OpenStreetMap") ? (
        <Outlink href="https://www.openstreetmap.org/copyright">{credit}</Outlink>
      ) : (
        credit
      )}
      {dataDate && ` · data of ${fullDate(dataDate)}`}
    </p>
  );
}
