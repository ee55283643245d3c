/** What a worker can do. One plans, one paints the map, and the others only search. */

import { expose, transfer } from "comlink";
import init, {
  CityPlanner,
  type Itinerary,
  Painter,
  type TileOrder,
  search,
} from "../../wasm/core/flaneur";

let planner: CityPlanner;
let painter: Painter;

/** Takes a lock for as long as this worker lives, and gives its name. */
function holdLock(): Promise<string | undefined> {
  return new Promise<string>((held, refused) => {
    const name = `flaneur-worker-${crypto.randomUUID()}`;
    navigator.locks.request(name, () => new Promise(() => held(name))).catch(refused);
  }).catch(() => undefined); // Pages served without HTTPS have no locks.
}

const engine = {
  async start(module: WebAssembly.Module): Promise<string | undefined> {
    const [, lock] = await Promise.all([init({ module_or_path: module }), holdLock()]);
    return lock;
  },

  openPlanner(file: Uint8Array): void {
    planner = new CityPlanner(file);
  },
  ask(method: keyof CityPlanner, values: unknown[]): unknown {
    return (planner[method] as (...values: unknown[]) => unknown)(...values);
  },
  search: (problem: Uint8Array, index: number): Uint8Array => search(problem, index),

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
