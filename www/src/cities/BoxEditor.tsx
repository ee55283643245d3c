import * as leaflet from "leaflet";
import { Download, Map as MapIcon, Scissors } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { AreaMap, type Bounds } from "../app/extras";
import { Button, Outlink } from "../ui/buttons";
import { Amount, Input } from "../ui/fields";
import { size } from "../ui/format";
import { type Draft, addDraft, draft } from "./adding";
import { isWorking } from "./jobs";
import { addresses } from "./services";

const SIDES = [
  ["west", "West", 180],
  ["south", "South", 90],
  ["east", "East", 180],
  ["north", "North", 90],
] as const;

function change(part: Partial<Draft>): void {
  if (draft.value) draft.value = { ...draft.value, ...part };
}

function whole(bounds: Draft["bounds"]): Bounds | undefined {
  return SIDES.every(([side]) => bounds?.[side] !== undefined) ? (bounds as Bounds) : undefined;
}

/** It starts afresh whenever the box is set by other means than moving it. */
function WorldMap({ bounds }: { bounds?: Bounds }): VNode {
  const element = useRef<HTMLDivElement>(null);
  const state = useRef<{ map?: AreaMap; own?: Bounds }>({}).current;
  useEffect(() => {
    if (!element.current || (state.map && state.own === bounds)) return;
    state.map?.free();
    const onMove = (own: Bounds): void => change({ bounds: (state.own = own) });
    state.map = new AreaMap(leaflet, element.current, addresses().tiles, bounds, onMove);
  }, [bounds]);
  useEffect(() => () => state.map?.free(), []);
  return (
    <div>
      <div class="world" ref={element} role="application" aria-label="World map" />
      <small>
        Move and zoom until it shows just the part you want. Map ©{" "}
        <Outlink href="https://www.openstreetmap.org/copyright">OpenStreetMap</Outlink>{" "}
        contributors.
      </small>
    </div>
  );
}

export function BoxEditor({ city }: { city: Draft }): VNode {
  const { name, bounds, file } = city;
  const [showsMap, setShowsMap] = useState(!file && !bounds);
  const box = whole(bounds);
  return (
    <div class="card stack">
      {file && (
        <p>
          <strong>{file.name}</strong> ({size(file.size)}). Give the part to keep: search for it
          above, use the map, or type its sides.
        </p>
      )}
      <Input
        label="Name of the city"
        placeholder="From the map"
        value={name}
        onChange={(name) => change({ name })}
      />
      {showsMap ? (
        <WorldMap bounds={box} />
      ) : (
        <Button icon={MapIcon} onClick={() => setShowsMap(true)}>
          Adjust the box on a map
        </Button>
      )}
      <div class="sides">
        {SIDES.map(([side, label, most]) => (
          <Amount
            key={side}
            label={label}
            min={-most}
            max={most}
            step="any"
            value={bounds?.[side] && Number(bounds[side].toFixed(4))}
            onChange={(degrees) => change({ bounds: { ...draft.value?.bounds, [side]: degrees } })}
          />
        ))}
      </div>
      <div class="wrap">
        <Button
          look="primary"
          icon={file ? Scissors : Download}
          disabled={!box || isWorking.value}
          onClick={() => addDraft(city, box)}
        >
          {file ? "Cut and add" : "Download"}
        </Button>
        {file && (
          <Button disabled={isWorking.value} onClick={() => addDraft(city)}>
            Add all of it
          </Button>
        )}
        <Button look="quiet" onClick={() => (draft.value = undefined)}>
          Discard
        </Button>
      </div>
    </div>
  );
}
