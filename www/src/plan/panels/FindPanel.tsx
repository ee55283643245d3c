import { MapPinPlus } from "lucide-preact";
import type { VNode } from "preact";
import type { Trip } from "../../app/core";
import { Row, Section } from "../../ui/layout";
import { useAnswer } from "../../ui/useAnswer";
import { planning } from "../state/city";
import { edit } from "../state/editing";
import { closePanels, pushPanel, showPlace } from "../state/panels";
import { locate } from "../state/trip";
import { Pane } from "./Pane";
import { Offers } from "./SuggestionsPanel";
import { useSearch } from "./useSearch";

const SWAP_METRES = 600;

export function OwnPlaceRow(): VNode {
  return (
    <ul>
      <Row
        lead={<MapPinPlus size={20} />}
        title="Add a place of your own"
        onClick={() => pushPanel({ is: "ownPlace" })}
      />
    </ul>
  );
}

export function FindPanel({ trip }: { trip: Trip }): VNode {
  const { passedOver } = trip.itinerary;
  const { box, results } = useSearch({
    label: "Sight, park, restaurant…",
    first: true,
    onPick: ({ id }) => id && showPlace(id),
  });
  return (
    <Pane title="Find a place" top={box}>
      {results}
      <OwnPlaceRow />
      {!results && passedOver.length > 0 && (
        <Section title="Good sights that were left out">
          <ul>
            {passedOver.map(({ id, name }) => (
              <Row key={id} title={name} detail="See why" onClick={() => showPlace(id)} />
            ))}
          </ul>
        </Section>
      )}
    </Pane>
  );
}

export function SwapPanel({ trip, stop }: { trip: Trip; stop: string }): VNode {
  const near = useAnswer(() => planning().ask("near", trip, stop, SWAP_METRES), [trip]);
  const swap = async (place: string): Promise<void> => {
    if (await edit({ type: "swap", stop, place })) closePanels();
  };
  const { box, results } = useSearch({
    label: "Search for any place",
    onPick: ({ id }) => id && swap(id),
  });
  const name = locate(trip, ({ key }) => key === stop)?.stop.name;
  return (
    <Pane title="Swap" subtitle={name && `Something else in place of ${name}`} top={box}>
      {results ?? <Offers answer={near} verb="Swap in" onTake={({ id }) => swap(id)} />}
    </Pane>
  );
}
