/** Map tiles, painted in a worker. */

import { Thread } from "./thread";

interface Coordinates {
  x: number;
  y: number;
  z: number;
}

type Done = (error: unknown, tile: HTMLElement) => void;

const TILE = 256;
const MOST_DENSITY = 3;

export class Tiles {
  readonly #thread: Thread;
  /** One tile is asked for at a time, so those that have left the screen can be dropped. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(cityFile: Uint8Array) {
    this.#thread = new Thread((api) => api.openPainter(cityFile));
  }

  /** Leaflet's `createTile`. */
  creator(dark: boolean, onError: (error: unknown) => void): (at: Coordinates, done: Done) => Node {
    return ({ x, y, z }, done) => {
      const canvas = document.createElement("canvas");
      const pixels = Math.round(TILE * Math.min(devicePixelRatio, MOST_DENSITY));
      const paint = async (): Promise<void> => {
        if (!canvas.isConnected) return;
        const image = await this.#thread.run((api) => api.paint(x, y, z, pixels, dark));
        canvas.width = canvas.height = pixels;
        canvas.getContext("2d")?.drawImage(image, 0, 0);
        image.close();
      };
      this.#queue = this.#queue
        .then(paint)
        .catch(onError)
        .then(() => canvas.isConnected && done(undefined, canvas));
      return canvas;
    };
  }

  /** Settles when every tile asked for so far is drawn. */
  async drawn(): Promise<void> {
    await this.#queue;
  }

  placeAt(lat: number, lon: number, zoom: number): Promise<string | undefined> {
    return this.#thread.run((api) => api.placeAt(lat, lon, zoom));
  }

  close(): void {
    this.#thread.stop();
  }
}
