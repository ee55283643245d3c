import type { Browser, Locator } from "@playwright/test";
import { CityPlanner, type Day, type Request, writeLink } from "../../pkg/flaneur.js";
import { gzipped } from "../../tests/browser/support/site.ts";
import { Visit } from "./visit.ts";

export type Figures = { what: string; value: number; unit: string; target: number }[];

export const figure = (
  what: string,
  value: number,
  target: number,
  unit = "ms",
): Figures[number] => {
  return { what, value, unit, target };
};

export async function report(runs: number, scenario: () => Promise<Figures>): Promise<void> {
  const results: Figures[] = [];
  while (results.length < runs) results.push(await scenario());
  for (const [index, { what, unit, target }] of (results[0] ?? []).entries()) {
    const values = results.map((figures) => figures[index]?.value ?? NaN).sort((a, b) => a - b);
    const cells = [values[runs >> 1], values.at(-1), target].map((n) => `${n?.toFixed(0)} ${unit}`);
    console.log(`| ${what} | ${cells.join(" | ")} |`);
  }
}

export function days(count: number, start?: Day["start"]): Day[] {
  const date = (index: number): string => `2027-05-${11 + index}`;
  return Array.from({ length: count }, (_, i) => ({
    date: date(i),
    from: "09:00",
    until: "18:00",
    start,
  }));
}

/** A link sets up the wishes without a search, so the search that is timed starts cold. */
export async function openTrip(
  browser: Browser,
  city: Uint8Array,
  request: Request,
): Promise<Visit> {
  const planner = new CityPlanner(city);
  const link = writeLink({ ...planner.planTrip(request), city: "city", name: "Trip" });
  planner.free();
  const visit = await Visit.prepare(browser, city);
  await visit.open(`#trip=${link}`);
  return visit;
}

export function stars({ page }: Visit, category: string, rating: string): Locator {
  return page.getByRole("radiogroup", { name: category }).getByLabel(rating);
}

export async function firstVisit(browser: Browser): Promise<Figures> {
  const visit = await Visit.prepare(browser);
  await visit.open();
  const files = [...new Set(visit.site.requested)];
  const bytes = files.reduce((sum, file) => sum + gzipped(file).length, 0);
  await visit.end();
  return [figure("First visit until ready offline, gzipped", bytes / 1e3, 1500, "kB")];
}

export async function slowFirstVisit(browser: Browser): Promise<Figures> {
  const visit = await Visit.prepare(browser);
  visit.site.compresses = true;
  const tools = await visit.page.context().newCDPSession(visit.page);
  const line = {
    offline: false,
    latency: 40,
    downloadThroughput: 1.25e6,
    uploadThroughput: 1.25e6,
  };
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", line);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await visit.open();
  const time = await visit.mark("trip-shown");
  await visit.end();
  return [figure("First plan on 10 Mbit/s, main thread slowed four times", time, 3000)];
}

async function roam({ page }: Visit): Promise<void> {
  for (const wheel of [-120, -120, 240, 120]) {
    await page.mouse.move(300, 300);
    await page.mouse.down();
    await page.mouse.move(60, 120, { steps: 15 });
    await page.mouse.move(280, 330, { steps: 15 });
    await page.mouse.up();
    await page.mouse.wheel(0, wheel);
    await page.waitForTimeout(500);
  }
}

export async function porto(browser: Browser, city: Uint8Array): Promise<Figures> {
  const visit = await Visit.prepare(browser, city);
  await visit.open();
  const first = (await visit.mark("trip-shown")) - (await visit.mark("city-loaded"));
  await visit.press("Interests");
  const again = await visit.timeClick(stars(visit, "Museums", "5 stars"));
  await visit.press("Close");
  await roam(visit);
  const figures = [
    figure("Porto: city loaded to first plan", first, 300),
    figure("Porto: new plan after a changed interest", again, 100),
    figure(
      "Porto: longest main-thread task (0: none over 50)",
      await visit.longestTask("city-loaded"),
      50,
    ),
    figure("Porto: WebAssembly memory", await visit.megabytes(), 150, "MB"),
  ];
  await visit.end();
  return figures;
}

export async function portoTrip(browser: Browser, city: Uint8Array): Promise<Figures> {
  const planner = new CityPlanner(city);
  const id = (name: string): string => planner.find(name, false)[0]?.id ?? name;
  const visit = await openTrip(browser, city, {
    days: days(3),
    mustSee: ["Torre dos Clérigos", "Sé do Porto", "Livraria Lello"].map(id),
    bookings: [{ place: id("Palácio da Bolsa"), date: "2027-05-12", at: "15:00" }],
    meals: [{ from: "12:00", until: "14:00" }],
  });
  planner.free();
  const button = (name: RegExp): Locator => visit.page.getByRole("button", { name });
  await visit.press("Interests");
  const plan = await visit.timeClick(stars(visit, "Viewpoints", "4 stars"));
  await visit.press("Close");
  await visit.press("Edit stops");
  const removal = await visit.timeClick(button(/^Remove /).nth(2));
  await visit.press("Find a place");
  const reason = await visit.timeClick(button(/See why/).first(), "reason-shown");
  const addition = await visit.timeClick(button(/^Must-see$/));
  await visit.end();
  return [
    figure("Porto: three days with must-sees, lunches and a booking", plan, 300),
    figure("The same trip: remove a stop", removal, 100),
    figure("The same trip: why a place is left out", reason, 100),
    figure("The same trip: add that place", addition, 100),
  ];
}

export async function valletta(browser: Browser, malta: Uint8Array): Promise<Figures> {
  const visit = await openTrip(browser, malta, { days: days(7, { lat: 35.8968, lon: 14.5097 }) });
  await visit.press("Interests");
  const plan = await visit.timeClick(stars(visit, "Viewpoints", "4 stars"));
  const figures = [
    figure("Valletta: seven days", plan, 1000),
    figure("Valletta: WebAssembly memory", await visit.megabytes(), 150, "MB"),
  ];
  await visit.end();
  return figures;
}
