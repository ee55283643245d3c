import { LocateFixed, Minus, Plus, Route } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { attempt } from "../../app/notices";
import { IconButton } from "../../ui/buttons";
import { picking } from "../state/panels";
import { findMe } from "../state/today";
import { Credit } from "./Credit";
import { frameDay, mountMap, reveal, zoomBy } from "./view";

export function TripMap(): VNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => (element.current ? mountMap(element.current) : undefined), []);
  const locate = (): Promise<void> => attempt(async () => reveal(await findMe(20)));
  return (
    <div class={picking.value ? "map-frame picking" : "map-frame"}>
      <div ref={element} role="application" aria-label="Map" />
      <div class="map-tools">
        <div class="zoom">
          <IconButton icon={Plus} label="Zoom in" onClick={() => zoomBy(1)} />
          <IconButton icon={Minus} label="Zoom out" onClick={() => zoomBy(-1)} />
        </div>
        <div>
          <IconButton icon={Route} label="Show the whole day" onClick={frameDay} />
          <IconButton icon={LocateFixed} label="Show where I am" onClick={locate} />
        </div>
      </div>
      <Credit />
    </div>
  );
}
