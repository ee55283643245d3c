/** Outside services, asked only on a click and by each one's rules. */

import { signal } from "@preact/signals";
import { proxy } from "comlink";
import * as rust from "../app/extras";
import { causeOf, notify } from "../app/notices";
import { whileBusy } from "../plan/state/busy";
import { remember, setting } from "../storage/settings";
import { step } from "./jobs";

export type Addresses = Required<rust.Services> & { tiles: string };
export type Service = keyof Addresses;

const TILES = "https://tile.openstreetmap.org/{z}/{x}/{y}.png";
/** The least that Overpass asks for after a 429. */
const OVERPASS_PAUSE_SECONDS = 30;
/** A reply has no stated length. The bar is half full at this many bytes. */
const USUAL_REPLY = 15e6;
const WIKIMEDIA = { attempts: 3, usualWaitSeconds: 5, longestWaitSeconds: 120 };

const changed = signal(0);

export function addresses(): Addresses {
  void changed.value;
  const usual = Object.entries({ ...rust.usualServices(), tiles: TILES });
  const chosen = usual.map(([name, address]) => [name, setting(`address-${name}`) || address]);
  return Object.fromEntries(chosen) as Addresses;
}

/** An empty one brings back the usual address. */
export function setAddress(service: Service, address: string): void {
  if (address.trim() && !/^https?:\/\/\S+$/i.test(address.trim())) {
    return notify({ text: `"${address}" is not a web address.`, problem: true });
  }
  remember(`address-${service}`, address.trim());
  changed.value += 1;
}

function services(): rust.Services {
  const { overpass, photon, wikidata, wikipedia, wikivoyage } = addresses();
  return { overpass, photon, wikidata, wikipedia, wikivoyage };
}

/** A refusal without CORS headers looks just like a lost connection. */
async function ask(service: string, address: string, options: RequestInit): Promise<Response> {
  try {
    return await fetch(address, { ...options, referrerPolicy: "strict-origin-when-cross-origin" });
  } catch (cause) {
    options.signal?.throwIfAborted();
    throw new Error(`${service} did not answer: you are offline, or it is busy or refused`, {
      cause,
    });
  }
}

function retryAfter(response: Response): number {
  return Number(response.headers.get("Retry-After")) || 0;
}

function pause(seconds: number, stop: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    setTimeout(resolve, seconds * 1000);
    stop.addEventListener("abort", () => reject(stop.reason as Error));
  });
}

export function findLocalities(name: string): Promise<rust.Locality[]> {
  return whileBusy("Searching", async (signal) => {
    const response = await ask("Photon", rust.photonRequest(services(), name), { signal });
    if (!response.ok) throw new Error(`Photon answered with error ${response.status}`);
    return rust.readPhoton(new Uint8Array(await response.arrayBuffer()));
  });
}

/** Kept in storage, so that neither a reload nor another tab asks too soon. */
async function waitForOverpass(): Promise<void> {
  const [address, until] = (setting("overpass-pause") ?? "").split(" ");
  const seconds = Math.ceil((Number(until) - Date.now()) / 1000);
  if (address !== addresses().overpass || !(seconds > 0)) return;
  await whileBusy(`Waiting ${seconds} s, as Overpass asks`, async (stop, tell) => {
    for (let second = 0; second < seconds; second++) {
      tell(second / seconds);
      await pause(1, stop);
    }
  });
}

function overpassRefusal(response: Response): Error {
  if (response.status === 429) {
    const seconds = Math.max(OVERPASS_PAUSE_SECONDS, retryAfter(response));
    remember("overpass-pause", `${addresses().overpass} ${Date.now() + seconds * 1000}`);
    return new Error(`Overpass has had too many requests from here, and needs ${seconds} s`);
  }
  const advice = response.status === 504 ? "is too busy: try later, or a smaller box" : "refused";
  return new Error(`Overpass ${advice} (error ${response.status})`);
}

async function receiveMap(response: Response, tell: (share: number) => void): Promise<Blob> {
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      received += chunk.length;
      rust.checkExtractSize(new Uint8Array(), received);
      tell(received / (received + USUAL_REPLY));
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob();
}

export async function downloadMap(bounds: rust.Bounds): Promise<Blob> {
  const body = new URLSearchParams({ data: rust.overpassQuery(bounds) });
  await waitForOverpass();
  return whileBusy("Downloading the map", async (signal, tell) => {
    const response = await ask("Overpass", addresses().overpass, { method: "POST", body, signal });
    if (!response.ok) throw overpassRefusal(response);
    return receiveMap(response, tell).catch((cause: unknown) => {
      signal.throwIfAborted();
      throw new Error("the download broke off: try again, or a smaller box", { cause });
    });
  });
}

async function askWikimedia(address: string, signal: AbortSignal): Promise<Uint8Array> {
  for (let attempt = 1; ; attempt++) {
    const response = await ask("Wikimedia", address, { signal });
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    const wait = retryAfter(response) || WIKIMEDIA.usualWaitSeconds;
    const isPassing = [429, 503].includes(response.status) && wait <= WIKIMEDIA.longestWaitSeconds;
    if (!isPassing || attempt === WIKIMEDIA.attempts) {
      throw new Error(`Wikimedia answered with error ${response.status}`);
    }
    await pause(wait, signal);
  }
}

/** A city works without it, so after a failure or a cancel the city is kept all the same. */
export async function enrich(file: Uint8Array): Promise<Uint8Array> {
  const [enriched, trouble] = await step("Asking Wikipedia", (jobs, tell, stop) => {
    const get = (address: string, done: number): Promise<Uint8Array | string> => {
      tell(done);
      return askWikimedia(address, stop).catch(causeOf);
    };
    return jobs.enrich(file, services(), proxy(get));
  }).catch((error: unknown) => [file, causeOf(error)] as const);
  if (trouble) notify({ text: `Some descriptions are missing. ${trouble}`, problem: true });
  return enriched;
}
