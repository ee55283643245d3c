/**
 * Times the Lab in Chromium, from choosing a table of a million simulated photos to its report.
 * It needs `make site pkg`, and Linux to tell the memory.
 *
 *     node benches/mining/million.ts
 */

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CDPSession, chromium } from "@playwright/test";
import init, { VisitFiles } from "../../pkg/flaneur.js";
import { DIST, launchOptions, serveSite } from "../../tests/browser/support/site.ts";

const ROWS = 1_000_000;
/** Enough for that many rows. */
const VISITORS = 36_000;

/** Shuffled, since sorting is part of the work. */
function table(): string {
  const monaco = readFileSync(join(DIST, "cities/monaco.flaneur"));
  const [header, ...rows] = VisitFiles.simulated(monaco, VISITORS, 1).photoTable().split("\n");
  return [header, ...rows.slice(0, ROWS).map((_, row) => rows[(row * 7919) % ROWS])].join("\n");
}

/** Of the page's process, workers included: CPU seconds, and the most megabytes ever resident. */
async function usage(session: CDPSession): Promise<[number, number]> {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const pages = processInfo.filter(({ type }) => type === "renderer");
  const peak = (id: number): number =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]) * 1024e-6;
  const seconds = pages.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  return [seconds, Math.max(...pages.map(({ id }) => peak(id)))];
}

async function measure(url: string, file: string, city: string): Promise<string[]> {
  const browser = await chromium.launch(launchOptions);
  try {
    const session = await browser.newBrowserCDPSession();
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.goto(`${url}#lab`);
    await page.getByLabel("City", { exact: true }).selectOption({ label: city });
    await page.evaluate(`addEventListener("change", () => performance.mark("given"), true)`);
    const [before, idle] = await usage(session);
    await page.getByLabel("Visit files", { exact: true }).setInputFiles(file);
    const mined = (): number => performance.getEntriesByName("visits-mined").length;
    await page.waitForFunction(mined, null, { polling: 100, timeout: 120_000 });
    const [after] = await usage(session);
    const time = await page.evaluate<number>(
      `performance.measure("mining", "given", "visits-mined").duration / 1000`,
    );
    await page.locator("path.photo").first().waitFor({ state: "attached" });
    const [, megabytes] = await usage(session);
    const trips = await page.locator(".totals dd").nth(1).innerText();
    const seconds = [time, after - before].map((value) => `${value.toFixed(2)} s`);
    return [trips, ...seconds, ...[idle, megabytes].map((value) => `${value.toFixed(0)} MB`)];
  } finally {
    await browser.close();
  }
}

await init();
const [site, folder] = [await serveSite(), mkdtempSync(join(tmpdir(), "flaneur-bench-"))];
try {
  const file = join(folder, "simulated-photos.csv");
  writeFileSync(file, table());
  console.log("A million simulated photo rows. The targets are 5 s and 500 MB.\n");
  console.log(
    "| Places | Trips | Time | CPU time | The page's process, before | At its peak |\n|---|---|---|---|---|---|",
  );
  console.log(`| Monaco's | ${(await measure(site.url, file, "Monaco")).join(" | ")} |`);
  console.log(`| By mean shift | ${(await measure(site.url, file, "None")).join(" | ")} |`);
} finally {
  rmSync(folder, { recursive: true });
  site.close();
}
