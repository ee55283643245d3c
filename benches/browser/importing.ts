/** Dropping maps and lists into the page, and planning in a very large city. */

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "@playwright/test";
import { applyLists, packCity, readList } from "../../pkg/flaneur.js";
import { DIST } from "../../tests/browser/support/site.ts";
import { type Figures, days, figure, openTrip, stars } from "./scenarios.ts";
import { Visit } from "./visit.ts";

declare const importBytes: number[];

/** A worker ends with its job, so it tells its memory with every message. */
const TELL_MEMORY = `{
  const [instantiate, post, channel] = [WebAssembly.instantiate, postMessage, new BroadcastChannel("memory")];
  WebAssembly.instantiate = async (...values) => (self.instance = await instantiate(...values));
  self.postMessage = (...values) => {
    channel.postMessage(self.instance?.exports.memory.buffer.byteLength ?? 0);
    post(...values);
  };
}`;

const LISTEN = `
  self.importBytes = [];
  new BroadcastChannel("memory").onmessage = ({ data }) => importBytes.push(data);
  addEventListener("change", () => performance.mark("file-given"), true);`;

/** The same ten copies of the extract as the command's benchmark packs. */
export function tenfold(extract: string, folder: string): string {
  const call = "import run, sys; print(run.tiled(*map(run.Path, sys.argv[1:])))";
  const options = { cwd: join(import.meta.dirname, "../import"), encoding: "utf8" } as const;
  return execFileSync("python3", ["-c", call, extract, folder], options).trim();
}

/** Simulated places, spread evenly over Aachen. */
function simulatedList(length: number): string {
  const categories = ["museum", "park", "historic", "art", "viewpoint"];
  const rows = Array.from({ length }, (_, n) => {
    const [lat, lon] = [
      50.755 + ((n * 0.7548777) % 1) * 0.035,
      6.05 + ((n * 0.5698403) % 1) * 0.07,
    ];
    const hours = `Mo-Su ${10 + (n % 3)}:00-18:00`;
    return `p${n},Place ${n},${lat},${lon},${categories[n % 5]},${hours},${30 + (n % 50)}`;
  });
  return ["id,name,lat,lon,category,opening_hours,fame", ...rows].join("\n");
}

/** Milliseconds from choosing the file to the page's next `mark`, and the worker's megabytes. */
async function give(
  browser: Browser,
  [panel, field]: [RegExp, string],
  file: string,
  mark: string,
): Promise<[number, number]> {
  const visit = await Visit.prepare(browser);
  const { page, site } = visit;
  for (const name of readdirSync(join(DIST, "assets")).filter((n) => n.startsWith("worker"))) {
    const script = readFileSync(join(DIST, "assets", name), "utf8");
    site.replaced.set(`assets/${name}`, TELL_MEMORY + script);
  }
  await page.addInitScript(LISTEN);
  await visit.open();
  await visit.press(/trips and cities$/);
  await visit.press(panel);
  await page.getByLabel(field).waitFor();
  await page.waitForTimeout(1500);
  await page.evaluate(() => performance.clearMarks());
  await page.getByLabel(field).setInputFiles(file);
  const isMarked = (name: string): number => performance.getEntriesByName(name).length;
  await page.waitForFunction(isMarked, mark, { polling: 500, timeout: 300_000 });
  const time = (await visit.mark(mark)) - (await visit.mark("file-given"));
  const megabytes = await page.evaluate(() => Math.max(...importBytes) / 1e6);
  await visit.end();
  return [time, megabytes];
}

export async function dropped(browser: Browser, aachen: string, large: string): Promise<Figures> {
  const drop = (file: string): Promise<[number, number]> =>
    give(browser, [/^Add a city/, "Map file"], file, "trip-shown");
  const [[time, memory], [largeTime, largeMemory]] = [await drop(aachen), await drop(large)];
  return [
    figure("Aachen: file chosen to first plan", time, 2000),
    figure("Ten Aachens: time, against one", (100 * largeTime) / time, 1200, "%"),
    figure(
      "Ten Aachens: the importer's memory, against one",
      (100 * largeMemory) / memory,
      1200,
      "%",
    ),
  ];
}

export async function longList(browser: Browser, folder: string): Promise<Figures> {
  const file = join(folder, "list.csv");
  writeFileSync(file, simulatedList(30_000));
  const [time] = await give(browser, [/^Bring a list/, "List file"], file, "list-read");
  return [figure("A simulated list of 30,000 places is read", time, 1000)];
}

/** The large extract, with 5,000 more places within a walk of the start. */
export function crowdedCity(large: string): Uint8Array {
  const text = readList(Buffer.from(simulatedList(5000)));
  const city = packCity(readFileSync(large), { name: "Ten Aachens" });
  return applyLists(city, [{ name: "Simulated", text, pins: {} }])[0];
}

export async function crowdedTrip(browser: Browser, city: Uint8Array): Promise<Figures> {
  const visit = await openTrip(browser, city, { days: days(3, { lat: 50.776, lon: 6.084 }) });
  await visit.press("Interests");
  const plan = await visit.timeClick(stars(visit, "Viewpoints", "4 stars"));
  const figures = [
    figure("Ten Aachens and 5,000 simulated places: three days", plan, 2000),
    figure("The same: WebAssembly memory", await visit.megabytes(), 400, "MB"),
  ];
  await visit.end();
  return figures;
}
