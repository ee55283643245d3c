/** One visit to the site on a phone-sized screen, with instruments attached. */

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Locator, Page } from "@playwright/test";
import { DIST, type Site, serveSite } from "../../tests/browser/support/site.ts";

declare const memories: WebAssembly.Memory[];
declare const longTasks: PerformanceEntry[];

const WATCH_MEMORY = `{
  self.memories = [];
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...values) => {
    const instance = await instantiate(...values);
    memories.push(instance.exports.memory);
    return instance;
  };
}`;

const WATCH_TASKS = `
  self.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries()))
    .observe({ type: "longtask" });`;

/** Gives the milliseconds from a click on the element to the frame after the page's next mark. */
const TIME_CLICK = `(element, mark) => new Promise((done) => {
  const start = performance.now();
  new PerformanceObserver((list, observer) => {
    if (list.getEntriesByName(mark).length === 0) return;
    observer.disconnect();
    requestAnimationFrame(() => done(performance.now() - start));
  }).observe({ type: "mark" });
  element.click();
})`;

export class Visit {
  readonly site: Site;
  readonly page: Page;

  private constructor(site: Site, page: Page) {
    [this.site, this.page] = [site, page];
  }

  /** With `city`, the site offers that file alone, under the id `city`. */
  static async prepare(browser: Browser, city?: Uint8Array): Promise<Visit> {
    const site = await serveSite();
    if (city) {
      const cities = [{ id: "city", name: "City", file: "city.flaneur", bytes: city.length }];
      site.replaced.set("cities/catalogue.json", JSON.stringify({ version: 1, cities }));
      site.replaced.set("cities/city.flaneur", city);
      for (const name of readdirSync(join(DIST, "assets")).filter((n) => n.startsWith("worker"))) {
        const script = readFileSync(join(DIST, "assets", name), "utf8");
        site.replaced.set(`assets/${name}`, WATCH_MEMORY + script);
      }
    }
    const screen = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2 };
    const page = await browser.newPage({ ...screen, locale: "en-GB" });
    await page.addInitScript(WATCH_MEMORY + WATCH_TASKS);
    return new Visit(site, page);
  }

  async open(fragment = ""): Promise<void> {
    await this.page.goto(this.site.url + fragment);
    // Polling the page would compete with what is being timed.
    await this.page.waitForTimeout(1500);
    await this.page.getByText("Ready offline").waitFor();
  }

  /** When the page first made a mark, in milliseconds since it was asked for. */
  mark(name: string): Promise<number> {
    return this.page.evaluate(
      (name) => performance.getEntriesByName(name)[0]?.startTime ?? NaN,
      name,
    );
  }

  async press(name: string | RegExp): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).first().click();
    await this.page.waitForTimeout(700);
  }

  async timeClick(target: Locator, mark = "trip-shown"): Promise<number> {
    const timer =
      await this.page.evaluateHandle<(element: Element, mark: string) => number>(TIME_CLICK);
    const time = await target.evaluate((element, [timer, mark]) => timer(element, mark), [
      timer,
      mark,
    ] as const);
    await this.page.waitForTimeout(700);
    return time;
  }

  /** Of tasks that began after a mark. The browser reports none under 50 ms, which gives 0. */
  async longestTask(since: string): Promise<number> {
    return this.page.evaluate(
      (start) =>
        Math.max(0, ...longTasks.filter((t) => t.startTime > start).map((t) => t.duration)),
      await this.mark(since),
    );
  }

  /** Of every WebAssembly instance together. */
  async megabytes(): Promise<number> {
    const bytes = (): number[] => memories.map((memory) => memory.buffer.byteLength);
    const threads = this.page.workers().map((worker) => worker.evaluate(bytes));
    const all = await Promise.all([this.page.evaluate(bytes), ...threads]);
    return all.flat().reduce((sum, size) => sum + size / 1e6, 0);
  }

  async end(): Promise<void> {
    await this.page.close();
    this.site.close();
  }
}
