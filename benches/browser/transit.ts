/**
 * Times a day on public transport in Chromium, among 200 simulated places in Porto Alegre.
 *
 *     FLANEUR_DATA=folder node benches/browser/transit.ts [runs]
 *
 * It needs `make site pkg`. The trip is opened on foot, so the first plan with rides starts cold.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, type Locator, chromium } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import init, { addToCity, applyLists, packCity, readList } from "../../pkg/flaneur.js";
import { launchOptions } from "../../tests/browser/support/site.ts";
import { type Figures, figure, openTrip, report, stars } from "./scenarios.ts";

const FEEDS = ["porto-alegre-bus.gtfs.zip", "porto-alegre-rail.gtfs.zip"];
const MARKET = { lat: -30.027565, lon: -51.227811 };
const PLACES = 200;

/** Each lies a short walk from a bus stop, and so on land. */
function simulatedList(feed: Uint8Array): string {
  const rows = strFromU8(unzipSync(feed)["stops.txt"] ?? new Uint8Array()).split("\n");
  const stops = rows
    .map((row) => row.trim().split(",").slice(-2).map(Number))
    .filter(([lat = 0, lon = 0]) => Math.abs(lat + 30.05) < 0.045 && Math.abs(lon + 51.2) < 0.05);
  const categories = ["museum", "park", "historic", "art", "viewpoint"];
  const places = Array.from({ length: PLACES }, (_, n) => {
    const [lat = 0, lon = 0] = stops[Math.floor((n * stops.length) / PLACES)] ?? [];
    const hours = `Mo-Su ${10 + (n % 3)}:00-18:00`;
    return `p${n},Place ${n},${lat + 0.0008},${lon},${categories[n % 5]},${hours},${30 + ((n * 7) % 65)}`;
  });
  return ["id,name,lat,lon,category,opening_hours,fame", ...places].join("\n");
}

function portoAlegre(folder: string): Uint8Array {
  const feeds = FEEDS.map((name) => readFileSync(join(folder, name)));
  const map = packCity(readFileSync(join(folder, "porto-alegre.osm.pbf")));
  const text = readList(Buffer.from(simulatedList(feeds[0] ?? new Uint8Array())));
  const [listed] = applyLists(map, [{ name: "Simulated", text, pins: {} }]);
  return addToCity(listed, "timetable", FEEDS, feeds)[0];
}

async function transitDay(browser: Browser, city: Uint8Array): Promise<Figures> {
  const day = { date: "2019-05-14", from: "09:00", until: "18:00", start: MARKET };
  const visit = await openTrip(browser, city, { days: [day] });
  const button = (name: RegExp): Locator => visit.page.getByRole("button", { name });
  await visit.press("Wishes");
  await visit.page.locator("summary", { hasText: "Getting around" }).click();
  const first = await visit.timeClick(button(/^Public transport$/));
  await visit.press("Close");
  await visit.press("Interests");
  const again = await visit.timeClick(stars(visit, "Viewpoints", "4 stars"));
  await visit.press("Close");
  if ((await visit.page.locator(".ride-card").count()) === 0) throw new Error("nothing is ridden");
  await visit.press("Edit stops");
  const removal = await visit.timeClick(button(/^Remove /).nth(2));
  await visit.press("Find a place");
  const reason = await visit.timeClick(button(/See why/).first(), "reason-shown");
  const addition = await visit.timeClick(button(/^Must-see$/));
  const figures = [
    figure("Porto Alegre: the first day on public transport", first, 1000),
    figure("The same: new plan after a changed interest", again, 1000),
    figure("The same: remove a stop", removal, 200),
    figure("The same: why a place is left out", reason, 200),
    figure("The same: add that place", addition, 200),
    figure("The same: WebAssembly memory", await visit.megabytes(), 300, "MB"),
  ];
  await visit.end();
  return figures;
}

const [data, runs] = [process.env.FLANEUR_DATA, Number(process.argv[2] ?? 3)];
if (data) {
  await init();
  const [city, browser] = [portoAlegre(join(data, "cities")), await chromium.launch(launchOptions)];
  console.log("| Measure | Median | Worst | Target |\n|---|---|---|---|");
  await report(runs, () => transitDay(browser, city));
  await browser.close();
} else {
  console.log("Set FLANEUR_DATA to measure a day on public transport.");
}
