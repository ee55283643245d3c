/** Map tiles, painted in a worker. The ground never changes; the names make way for the trip. */

import type { Itinerary, TileOrder } from "../../wasm/core/flaneur";
import { report } from "../app/notices";
import { type Api, Thread } from "./thread";

type Done = (error: unknown, tile: HTMLElement) => void;
type CreateTile = (at: Pick<TileOrder, "x" | "y" | "z">, done: Done) => HTMLElement;

/** What a map's names go with. */
export interface Subject {
  itinerary: Itinerary;
  day: number;
}

const TILE = 256;
/** Device pixels to a CSS pixel. Beyond these, only the memory grows. */
const MOST_DENSITY = { ground: 2, names: 3 };

export class Tiles {
  readonly #thread: Thread;
  /** One tile is asked for at a time, so those that have left the screen can be dropped. */
  #queue: Promise<unknown> = Promise.resolve();
  readonly #waiting = new Set<HTMLCanvasElement>();
  readonly #renamers = new WeakMap<Element, () => unknown>();
  /** The itinerary that the worker has. A new worker has none. */
  readonly #known = new WeakMap<Api, Itinerary>();
  #isClosed = false;

  constructor(cityFile: Uint8Array) {
    this.#thread = new Thread((api) => api.openPainter(cityFile));
  }

  /** What `MapView.setTiles` takes. */
  layers(
    look: { dark: boolean; density?: number },
    subject: () => Subject | undefined,
  ): [CreateTile, CreateTile] {
    const layer =
      (kind: "ground" | "names"): CreateTile =>
      ({ x, y, z }, done) => {
        const canvas = Object.assign(document.createElement("canvas"), { className: kind });
        const density = look.density ?? Math.min(devicePixelRatio, MOST_DENSITY[kind]);
        const order = { x, y, z, pixels: Math.round(TILE * density), dark: look.dark };
        const paint = (): Promise<unknown> =>
          this.#enqueue(canvas, (api) => this.#paint(api, order, kind === "names" && subject()));
        this.#renamers.set(canvas, paint);
        void paint().then(() => canvas.isConnected && done(undefined, canvas));
        return canvas;
      };
    return [layer("ground"), layer("names")];
  }

  /** Paints a map's names again, over the old ones. */
  rename(map: Element): void {
    for (const canvas of map.querySelectorAll("canvas.names")) this.#renamers.get(canvas)?.();
  }

  /** Settles when every tile asked for so far is drawn. */
  async drawn(): Promise<void> {
    await this.#queue;
  }

  placeAt(lat: number, lon: number, zoom: number, day: number): Promise<string | undefined> {
    return this.#thread.run((api) => api.placeAt(lat, lon, zoom, day));
  }

  close(): void {
    this.#isClosed = true;
    this.#thread.stop();
  }

  async #paint(api: Api, order: TileOrder, subject?: Subject | false): Promise<ImageBitmap> {
    if (subject && this.#known.get(api) !== subject.itinerary) {
      await api.setItinerary(subject.itinerary, innerWidth);
      this.#known.set(api, subject.itinerary);
    }
    return api.paint(order, subject ? subject.day : undefined);
  }

  #enqueue(canvas: HTMLCanvasElement, paint: (api: Api) => Promise<ImageBitmap>): Promise<unknown> {
    if (this.#waiting.has(canvas)) return this.#queue;
    this.#waiting.add(canvas);
    const draw = async (): Promise<void> => {
      this.#waiting.delete(canvas);
      if (!canvas.isConnected || this.#isClosed) return;
      const image = await this.#thread.run(paint);
      canvas.width = canvas.height = image.width;
      canvas.getContext("2d")?.drawImage(image, 0, 0);
      image.close();
    };
    const fail = (error: unknown): void => report(error, "The map could not be drawn.");
    return (this.#queue = this.#queue.then(draw).catch(fail));
  }
}
