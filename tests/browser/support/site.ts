/** The built site on loopback, as a static host with a strict policy would serve it. */

import { execSync } from "node:child_process";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { LaunchOptions } from "@playwright/test";
import sirv from "sirv";

export const DIST = join(import.meta.dirname, "../../../www/dist");

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'";

export const launchOptions: LaunchOptions = {
  executablePath: execSync('command -v "${CHROMIUM:-chromium}"', { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
};

export interface Site {
  /** Ends with a sub-path. Any other first folder serves the same files. */
  url: string;
  /** Files served in place of the built ones. `null` cuts the connection. */
  replaced: Map<string, Uint8Array | string | null>;
  /** Every file asked for. */
  requested: string[];
  /** Cuts every connection, as a lost network does. */
  isDown: boolean;
  close: () => void;
}

export async function serveSite(): Promise<Site> {
  const files = sirv(DIST, { dev: true });
  const server = createServer((request, response) => {
    const file = (request.url ?? "").replace(/^\/[^/]+\//, "").replace(/\?.*/, "") || "index.html";
    const body = site.replaced.get(file);
    if (site.isDown || body === null) return void request.destroy();
    site.requested.push(file);
    response.setHeader("Content-Security-Policy", POLICY);
    if (body === undefined) return files(Object.assign(request, { url: `/${file}` }), response);
    response.setHeader("Content-Type", file.endsWith(".html") ? "text/html" : "text/javascript");
    response.end(body);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const site: Site = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/town-walks/`,
    replaced: new Map(),
    requested: [],
    isDown: false,
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
