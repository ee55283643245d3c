/** A static host and stand-ins for the outside services, all on one loopback address. */

import { existsSync, readFileSync } from "node:fs";
import { type ServerResponse, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test as base, expect } from "@playwright/test";
import { lookup } from "mrmime";
import { App, EVE } from "./app.ts";
import { DIST, POLICY } from "./site.ts";

export interface Asked {
  url: URL;
  body: string;
  referer?: string;
}

export interface Host {
  origin: string;
  /** By first folder. The folder `flaneur` also holds the built site. */
  folders: Map<string, Record<string, Uint8Array>>;
  /** By first folder. */
  services: Map<string, (response: ServerResponse, asked: Asked) => unknown>;
  asked: Asked[];
  isDown: boolean;
}

/** The stand-ins share the site's origin, but for the forecast's. Leaflet blanks tiles by `data:`. */
const WITH_SERVICES = `${POLICY}; connect-src 'self' https://api.open-meteo.com; img-src 'self' data:`;

const built = (file: string) =>
  existsSync(join(DIST, file)) ? readFileSync(join(DIST, file)) : undefined;

export const TOWN = readFileSync(join(import.meta.dirname, "../../samples/town.osm"), "utf8");

export const file = (name: string, content: string | Uint8Array) => {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
};

/** The panels for cities, lists and publishing. */
export class Publisher extends App {
  async go(title: string) {
    await this.close();
    await this.press(/trips and cities$/);
    await this.press(new RegExp(`^${title}`), this.panel);
    await expect(this.panel.getByLabel("Loading")).toBeHidden();
  }

  async give(label: string, name: string, content: string | Uint8Array) {
    await this.panel.getByLabel(label, { exact: true }).setInputFiles(file(name, content));
    await this.settled();
  }

  async addTown(extract = TOWN) {
    await this.go("Add a city");
    await this.give("Map file", "town.osm", extract);
  }

  async shows(trip: string) {
    await expect(this.page.getByRole("heading", { level: 1 })).toHaveText(trip);
    await this.settled();
  }

  async save(button: string) {
    const [saved] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFileSync(await saved.path());
  }
}

export const test = base.extend<{ host: Host; app: Publisher }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
  host: async ({}, use) => {
    const server = createServer(async (request, response) => {
      if (host.isDown) return void request.destroy();
      const url = new URL(request.url ?? "", host.origin);
      const [, folder = "", ...rest] = url.pathname.split("/");
      const asked = { url, body: await text(request), referer: request.headers.referer };
      host.asked.push(asked);
      if (host.services.has(folder)) return void host.services.get(folder)?.(response, asked);
      const name = rest.join("/") || "index.html";
      const body =
        host.folders.get(folder)?.[name] ?? (folder === "flaneur" ? built(name) : undefined);
      const type = lookup(name) ?? "application/octet-stream";
      response.setHeader("Content-Security-Policy", WITH_SERVICES);
      response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
    });
    await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const host: Host = {
      origin,
      folders: new Map(),
      services: new Map(),
      asked: [],
      isDown: false,
    };
    await use(host);
    server.close().closeAllConnections();
  },
  // A request for another host is stopped, and fails the test, as does a breach of the policy.
  context: async ({ context, host }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (line) => {
      if (/Content Security|panicked/.test(line.text())) faults.push(line.text());
    });
    await context.route(
      (url) => url.protocol.startsWith("http") && url.origin !== host.origin,
      (route) => route.abort().then(() => faults.push(route.request().url())),
    );
    await context.clock.setFixedTime(EVE);
    await use(context);
    expect(faults).toEqual([]);
  },
  app: async ({ page, host }, use) =>
    use(await new Publisher(page).open(`${host.origin}/flaneur/`)),
});
