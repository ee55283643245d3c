/**
 * Times leave-one-out of the default method in the Lab, in Chromium, on the five CIKM'16 cities.
 * It needs `make site`, and FLANEUR_DATA with visits/cikm16.
 */

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, serveSite } from "../../tests/browser/support/site.ts";

const folder = join(process.env.FLANEUR_DATA ?? ".", "visits/cikm16");
const [site, browser] = await Promise.all([serveSite(), chromium.launch(launchOptions)]);
let total = 0;
for (const city of ["Edin", "Glas", "Melb", "Osak", "Toro"]) {
  const page = await browser.newPage();
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  await page.goto(`${site.url}#lab/compare`);
  const files = ["poi", "traj"].map((kind) => join(folder, `${kind}-${city}.csv`));
  await page.getByLabel("Visit files", { exact: true }).setInputFiles(files);
  for (const name of ["All", "None", "flaneur"]) await press(name);
  const began = await page.evaluate(() => performance.now());
  await press("Compare");
  const scores = await page.locator(".score-table tbody td").first().textContent();
  const ended = await page.evaluate(
    () => performance.getEntriesByName("methods-compared")[0]?.startTime ?? NaN,
  );
  total += ended - began;
  console.log(`${city}: F1 ${scores}, ${((ended - began) / 1000).toFixed(2)} s`);
  await page.close();
}
console.log(`All five: ${(total / 1000).toFixed(1)} s`);
await Promise.all([browser.close(), site.close()]);
