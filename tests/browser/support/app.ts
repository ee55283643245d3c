import { readFile } from "node:fs/promises";
import { type Locator, type Page, test as base, expect } from "@playwright/test";
import { type Site, serveSite } from "./site.ts";

export { expect };

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Saturday 8 May 2027, 20:00 in Monaco. The default trip falls on the Sunday. */
export const EVE = "2027-05-08T18:00:00Z";

/** The Plan view, as a user works it. */
export class App {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get days() {
    return this.page.getByRole("list", { name: /^Itinerary/ });
  }

  get panel() {
    return this.page.locator(".panel");
  }

  button(name: string | RegExp, within: Page | Locator = this.page) {
    return within
      .getByRole("button", { name, exact: true })
      .and(this.page.locator(":not([inert] *)"));
  }

  async open(url: string) {
    await this.page.goto(url);
    await expect(this.days.first()).toBeVisible();
    await this.settled();
    return this;
  }

  /** Until nothing is being planned and the trip is saved. */
  async settled() {
    await expect(this.page.locator("main[data-settled=true]")).toBeAttached();
  }

  async press(name: string | RegExp, within?: Locator) {
    await this.button(name, within).first().click();
    await this.settled();
  }

  async fill(label: string, value: string, within: Locator = this.panel) {
    const field = within.getByLabel(label, { exact: true }).first();
    await field.fill(value);
    await field.blur();
    await this.settled();
  }

  async choose(label: string, option: string, within: Locator = this.panel) {
    await within.getByLabel(label, { exact: true }).selectOption({ label: option });
    await this.settled();
  }

  async rate(category: string, stars: string) {
    await this.panel
      .getByRole("radiogroup", { name: category, exact: true })
      .getByLabel(stars)
      .check();
    await this.settled();
  }

  async unfold(title: string) {
    const fold = this.panel.locator("details", {
      has: this.page.locator("summary", { hasText: title }),
    });
    await fold.locator("summary").click();
    return fold;
  }

  /** Types into the open panel's search, and takes the first result. */
  async search(text: string) {
    await this.panel.getByRole("searchbox").fill(text);
    await this.panel.getByRole("list", { name: "Results" }).getByRole("button").first().click();
    await this.settled();
  }

  async showPlace(name: string) {
    await this.press("Find a place");
    await this.search(name);
    await expect(this.panel.getByText(/^Usually/).first()).toBeVisible();
  }

  async close() {
    while (await this.panel.count()) await this.page.keyboard.press("Escape");
  }

  stops(day?: number) {
    return (day === undefined ? this.days : this.days.nth(day)).getByRole("listitem");
  }

  names(day?: number) {
    return this.stops(day).locator(".name").allTextContents();
  }

  /** Each stop's time and name. */
  plan() {
    return this.stops().locator("time, .name").allTextContents();
  }

  async download(name: string | RegExp) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFile(await file.path(), "utf8");
  }

  async readyOffline() {
    await expect(this.page.getByText("Ready offline")).toBeVisible();
  }

  /** A map with streets has hundreds of colours; a blank one has one. */
  async mapIsDrawn(map = ".map-frame") {
    const colours = (tiles: HTMLCanvasElement[]) =>
      Math.max(
        ...tiles.map((tile) => {
          const { data } = tile.getContext("2d")!.getImageData(0, 0, tile.width, tile.height);
          return new Set(new Uint32Array(data.buffer)).size;
        }),
      );
    await expect
      .poll(() => this.page.locator(`${map} canvas.ground`).evaluateAll(colours))
      .toBeGreaterThan(200);
  }
}

interface Fixtures {
  site: Site;
  /** The app after a first visit. */
  app: App;
  /** Opens the site on another device. */
  elsewhere: (url: string, options?: object) => Promise<App>;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    site.close();
  },
  // No test may raise an error, break the content policy or ask a third party for anything.
  context: async ({ context, site }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (line) => {
      if (/Content Security|panicked/.test(line.text())) faults.push(line.text());
    });
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(site.url).origin) faults.push(request.url());
    });
    await context.clock.setFixedTime(EVE);
    await use(context);
    expect(faults).toEqual([]);
  },
  app: async ({ page, site }, use) => use(await new App(page).open(site.url)),
  elsewhere: async ({ browser }, use) => {
    const pages: Page[] = [];
    await use(async (url, options) => {
      const page = await browser.newPage(options);
      pages.push(page);
      await page.clock.setFixedTime(EVE);
      return new App(page).open(url);
    });
    await Promise.all(pages.map((page) => page.close()));
  },
});
