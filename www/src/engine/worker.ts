/** A worker with the first module: it plans, searches or paints the map. */

import { expose, transfer } from "comlink";
import init, {
  CityPlanner,
  type Itinerary,
  Painter,
  type TileOrder,
  search,
} from "../../wasm/core/flaneur";
import { plannerOn } from "./serve";

let painter: Painter;

const engine = {
  ...plannerOn({ init, CityPlanner, search }),

  openPainter(file: Uint8Array): void {
    painter = new Painter(file, navigator.language);
  },
  setItinerary: (itinerary: Itinerary, width: number): void =>
    painter.setItinerary(itinerary, width),
  /** Without a day, the ground. */
  paint(order: TileOrder, day?: number): ImageBitmap {
    const image = day === undefined ? painter.ground(order) : painter.names(order, day);
    return transfer(image, [image]);
  },
  placeAt: (...tap: Parameters<Painter["placeAt"]>): string | undefined => painter.placeAt(...tap),
};

export type Engine = typeof engine;

expose(engine);
