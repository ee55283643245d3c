/** A figure over a city's streets, or over nothing where there is no city. */

import * as leaflet from "leaflet";
import "leaflet/dist/leaflet.css";
import { Minus, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Figure, MapView, describeCity } from "../app/extras";
import { Tiles } from "../engine/tiles";
import "../styles/map.css";
import { IconButton } from "../ui/buttons";
import { isDark } from "../ui/screen";

function useMap(): [{ current: HTMLDivElement | null }, MapView | undefined] {
  const element = useRef<HTMLDivElement>(null);
  const [map, setMap] = useState<MapView>();
  useEffect(() => {
    if (!element.current) return;
    const ignore = (): void => undefined;
    const made = new MapView(leaflet, element.current, ignore, ignore);
    const resizing = new ResizeObserver(() => made.resized());
    resizing.observe(element.current);
    setMap(made);
    return () => {
      resizing.disconnect();
      // After the layers that other effects take off it.
      setTimeout(() => made.free());
    };
  }, []);
  return [element, map];
}

/** It moves only when the figure's frame changes. */
export function LabMap(props: { label: string; figure?: Figure; cityFile?: Uint8Array }): VNode {
  const { label, figure, cityFile } = props;
  const [element, map] = useMap();
  const framed = useRef("");
  const [credit, setCredit] = useState<string>();
  useEffect(() => {
    setCredit(cityFile ? describeCity(cityFile).credit : "No street map");
    if (!map || !cityFile) return;
    const tiles = new Tiles(cityFile);
    map.setTiles(tiles.layers({ dark: isDark.value }, () => undefined)[0]);
    return () => {
      map.setTiles();
      tiles.close();
    };
  }, [map, cityFile, isDark.value]);
  useEffect(() => {
    if (!map || !figure) return;
    const frame = JSON.stringify(figure.frame);
    const shown = map.showFigure(frame === framed.current ? { ...figure, frame: [] } : figure);
    framed.current = frame;
    return () => shown.free();
  }, [map, figure]);
  return (
    <div class="lab-map">
      <div class="map-frame">
        <div ref={element} role="application" aria-label={label} />
        <div class="map-tools">
          <div>
            <IconButton icon={Plus} label="Zoom in" onClick={() => map?.zoomBy(1)} />
            <IconButton icon={Minus} label="Zoom out" onClick={() => map?.zoomBy(-1)} />
          </div>
        </div>
        <p class="credit">{credit}</p>
      </div>
    </div>
  );
}
