import { MapPin } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { HandPin, Unplaced } from "../app/extras";
import { useMapTaps, useMarks } from "../plan/panels/hooks";
import { useSearch } from "../plan/panels/useSearch";
import { Button } from "../ui/buttons";
import { Row } from "../ui/layout";
import { sheetHeight } from "../ui/Sheet";

interface Props {
  entry: Unplaced;
  /** With nothing, if the user gives up. */
  onDone: (where?: HandPin) => unknown;
}

/** Asks where an entry of a list is: a tap on the map, or one of the city's places. */
export function Pinning({ entry: { name, candidates }, onDone }: Props): VNode {
  const { box, results } = useSearch({
    label: "Its name on the map, or its street",
    spots: true,
    onPick: ({ id, at }) => onDone(id ? { place: id } : { at }),
  });
  useMapTaps((at) => onDone({ at }));
  useMarks({ options: candidates });
  useEffect(() => void (sheetHeight.value = "half"), []);
  return (
    <>
      <h3>Where is {name}?</h3>
      <p class="soft">Tap the map, or search.</p>
      {box}
      {results ?? (
        <ul aria-label="Places of that name">
          {candidates.map(({ id, name, lat, lon }) => (
            <Row
              key={id}
              lead={<MapPin size={20} />}
              title={name}
              detail={`${lat.toFixed(4)}, ${lon.toFixed(4)}`}
              onClick={() => onDone({ place: id })}
            />
          ))}
        </ul>
      )}
      <Button look="quiet" onClick={() => onDone()}>
        Leave it for now
      </Button>
    </>
  );
}
