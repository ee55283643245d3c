/**
 * Times a party and an operator in Chromium, from the click to the result on screen.
 *
 *     FLANEUR_DATA=folder node benches/browser/groups.ts [runs]
 *
 * The city is cities/porto.osm.pbf of that folder, or else Monaco. The people are simulated.
 * It needs `make site pkg`.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import init, { type Companion, categories, packCity, simulatedSheets } from "../../pkg/flaneur.js";
import { DIST, launchOptions } from "../../tests/browser/support/site.ts";
import { days, openTrip } from "./scenarios.ts";
import { Visit } from "./visit.ts";

function members(count: number): Companion[] {
  let state = 1;
  const stars = (): number => (state = (state * 48271) % 2147483647) % 6;
  return Array.from({ length: count }, (_, number) => ({
    name: `Member ${number + 1}`,
    interests: Object.fromEntries(categories().map(({ category }) => [category, stars()])),
  }));
}

/** A new objective plans afresh, each member's own trip included. The first one is timed cold. */
async function party(browser: Browser, city: Uint8Array): Promise<number[]> {
  const visit = await openTrip(browser, city, {
    days: days(3),
    group: { objective: "sum", members: members(8) },
  });
  await visit.press("Party");
  const times: number[] = [];
  for (const aim of ["Least happy", "Fair", "Most overall"]) {
    const choice = visit.page.getByLabel(aim, { exact: true });
    await choice.waitFor();
    times.push(await visit.timeClick(choice));
  }
  await visit.end();
  return times;
}

async function operator(browser: Browser, city: Uint8Array): Promise<number[]> {
  const visit = await Visit.prepare(browser, city);
  await visit.page.goto(`${visit.site.url}#lab/operator`);
  for (const [index, text] of simulatedSheets(500, 20, 1).entries()) {
    const file = { name: "sheet.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
    await visit.page.getByLabel(`Sheet of ${index ? "guides" : "tourists"}`).setInputFiles(file);
  }
  const time = await visit.timeClick(
    visit.page.getByRole("button", { name: "Form groups" }),
    "groups-shown",
  );
  await visit.end();
  return [time];
}

const SCENARIOS = [
  [party, 1000, ["min", "fair", "sum"].map((aim) => `Eight people for three days: ${aim}`)],
  [operator, 5000, ["500 tourists with 20 guides"]],
] as const;

await init();
const [data, runs] = [process.env.FLANEUR_DATA, Number(process.argv[2] ?? 3)];
const city = packCity(
  readFileSync(data ? join(data, "cities/porto.osm.pbf") : join(DIST, "cities/monaco.flaneur")),
);
const browser = await chromium.launch(launchOptions);
console.log(`Chromium ${browser.version()}, ${data ? "Porto" : "Monaco"}, ${runs} runs\n`);
console.log("| Measure | Median | Worst | Target |\n|---|---|---|---|");
for (const [scenario, target, measures] of SCENARIOS) {
  const results: number[][] = [];
  while (results.length < runs) results.push(await scenario(browser, city));
  for (const [index, what] of measures.entries()) {
    const times = results.map((result) => result[index] ?? NaN).sort((a, b) => a - b);
    const cells = [times[runs >> 1], times.at(-1), target].map((time) => `${time?.toFixed(0)} ms`);
    console.log(`| ${what} | ${cells.join(" | ")} |`);
  }
}
await browser.close();
