import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { LatLon, OwnPlace } from "../../app/core";
import { Button } from "../../ui/buttons";
import { Amount, Input, Select } from "../../ui/fields";
import { Callout } from "../../ui/layout";
import { sheetHeight } from "../../ui/Sheet";
import { symbols } from "../Glyph";
import { edit } from "../state/editing";
import { closePanels } from "../state/panels";
import { freshId } from "../state/saving";
import { useMapTaps, useMarks } from "./hooks";
import { Pane } from "./Pane";
import { useSearch } from "./useSearch";

export function OwnPlacePanel(): VNode {
  const [place, setPlace] = useState<OwnPlace>(() => ({ id: `own/${freshId()}`, minutes: 30 }));
  const [at, setAt] = useState<LatLon>();
  const set = (part: Partial<OwnPlace>): void => setPlace((old) => ({ ...old, ...part }));
  const { box, results } = useSearch({
    label: "Street, hotel or sight beside it",
    spots: true,
    onPick(found) {
      setAt(found.at);
      sheetHeight.value = "half";
    },
  });
  useMapTaps(setAt);
  useMarks({ selected: at && { ...at, id: place.id, name: place.name ?? "" } });
  const add = async (): Promise<void> => {
    const name = place.name?.trim() || "My place";
    // With no hours given it is taken to be open, not to keep those of its category.
    const define = { ...place, ...at, name, openingHours: place.openingHours ?? "24/7" };
    const made = await edit({
      type: "all",
      edits: [
        { type: "define", place: define },
        { type: "add", place: place.id },
      ],
    });
    if (made) closePanels();
  };
  if (!at) {
    return (
      <Pane title="Your own place" top={box}>
        {results ?? <Callout>Tap the map where it is, or search for something beside it.</Callout>}
      </Pane>
    );
  }
  return (
    <Pane title="Your own place" subtitle="Tap the map to move it">
      <Input label="Name" value={place.name ?? ""} onChange={(name) => set({ name })} />
      <div class="across">
        <Select
          label="Category"
          value={place.category ?? "landmark"}
          options={symbols().map(({ category, label }) => [category, label])}
          onChange={(category) => set({ category })}
        />
        <Amount
          label="Minutes to stay"
          min={1}
          max={720}
          value={place.minutes}
          onChange={(minutes) => set({ minutes })}
        />
      </div>
      <div class="across">
        <Input
          label="Opening hours"
          placeholder="Tu-Su 10:00-18:00"
          value={place.openingHours ?? ""}
          onChange={(hours) => set({ openingHours: hours || undefined })}
        />
        <Amount label="Price" step="any" value={place.price} onChange={(price) => set({ price })} />
      </div>
      <Button look="primary" onClick={add}>
        Add to the trip
      </Button>
    </Pane>
  );
}
