/**
 * Times the built page in Chromium, from the user's action to the first frame with the new plan.
 *
 *     FLANEUR_DATA=folder node benches/browser/run.ts [runs]
 *
 * The folder holds cities/{porto,malta,aachen}.osm.pbf. Without it, only the first visit and a long
 * list are measured. It needs osmium-tool, `make site pkg` and the release command, which FLANEUR may name.
 */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chromium } from "@playwright/test";
import init from "../../pkg/flaneur.js";
import { launchOptions } from "../../tests/browser/support/site.ts";
import { crowdedCity, crowdedTrip, dropped, longList, tenfold } from "./importing.ts";
import { firstVisit, porto, portoTrip, report, slowFirstVisit, valletta } from "./scenarios.ts";

const ROOT = join(import.meta.dirname, "../..");

function pack(data: string, name: string): Uint8Array {
  const target = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
  const command = process.env.FLANEUR ?? join(target, "release/flaneur");
  const folder = mkdtempSync(join(tmpdir(), "flaneur-bench-"));
  const [extract, city] = [join(data, "cities", `${name}.osm.pbf`), join(folder, "city.flaneur")];
  try {
    execFileSync(command, ["pack", extract, "-o", city], { stdio: ["ignore", "ignore", "pipe"] });
    return readFileSync(city);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

await init();
const browser = await chromium.launch(launchOptions);
const [data, runs] = [process.env.FLANEUR_DATA, Number(process.argv[2] ?? 5)];
console.log(`Chromium ${browser.version()}, ${runs} runs, each on an empty profile\n`);
console.log("| Measure | Median | Worst | Target |\n|---|---|---|---|");
await report(1, () => firstVisit(browser));
await report(runs, () => slowFirstVisit(browser));
const scratch = mkdtempSync(join(tmpdir(), "flaneur-bench-"));
await report(runs, () => longList(browser, scratch));
if (data) {
  const [portoFile, maltaFile] = [pack(data, "porto"), pack(data, "malta")];
  await report(runs, () => porto(browser, portoFile));
  await report(runs, () => portoTrip(browser, portoFile));
  await report(runs, () => valletta(browser, maltaFile));
  const aachen = resolve(data, "cities/aachen.osm.pbf");
  const large = tenfold(aachen, scratch);
  await report(runs, () => dropped(browser, aachen, large));
  const crowded = crowdedCity(large);
  await report(runs, () => crowdedTrip(browser, crowded));
} else {
  console.log("\nSet FLANEUR_DATA to measure Porto, Valletta and Aachen too.");
}
await browser.close();
rmSync(scratch, { recursive: true });
