/** The built site on loopback, as a static host with a strict policy would serve it. */

import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { LaunchOptions } from "@playwright/test";
import { lookup } from "mrmime";

export const DIST = join(import.meta.dirname, "../../../www/dist");

/** As docs/publishing.md gives it. */
export const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'";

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
  /** Sends files gzipped, as hosts do. */
  compresses: boolean;
  close: () => void;
}

const zipped = new Map<string, Uint8Array>();

export function gzipped(file: string): Uint8Array {
  const bytes = zipped.get(file) ?? gzipSync(readFileSync(join(DIST, file)));
  zipped.set(file, bytes);
  return bytes;
}

export async function serveSite(): Promise<Site> {
  const server = createServer((request, response) => {
    const file =
      new URL(request.url ?? "", site.url).pathname.replace(/^\/[^/]+\//, "") || "index.html";
    const body = site.replaced.get(file);
    if (site.isDown || body === null) return void request.destroy();
    site.requested.push(file);
    response.setHeader("Content-Security-Policy", POLICY);
    if (body === undefined && !existsSync(join(DIST, file)))
      return void response.writeHead(404).end();
    response.setHeader("Content-Type", lookup(file) ?? "application/octet-stream");
    if (site.compresses) response.setHeader("Content-Encoding", "gzip");
    response.end(site.compresses ? gzipped(file) : (body ?? readFileSync(join(DIST, file))));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const site: Site = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/town-walks/`,
    replaced: new Map(),
    requested: [],
    isDown: false,
    compresses: false,
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
