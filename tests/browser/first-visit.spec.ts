import AxeBuilder from "@axe-core/playwright";
import { App, PHONE, expect, test } from "./support/app.ts";
import { gzipped } from "./support/site.ts";

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a good day shows on a map before any question", async ({ app, page }) => {
    await expect(page.getByRole("heading", { name: /Sunday,? 9 May/ })).toBeVisible();
    const stops = await app.stops().count();
    expect(stops).toBeGreaterThanOrEqual(8);
    expect(stops).toBeLessThanOrEqual(18);
    await expect(app.stops().first()).toBeInViewport();
    await expect(page.locator(".pin.numbered")).toHaveCount(stops);
    await expect(page.getByRole("link", { name: /OpenStreetMap/ })).toBeInViewport();
    await expect(page.getByText(/data of \d+ \w+ 20\d\d/)).toBeVisible();
    await app.mapIsDrawn();
  });

  test("the sheet is dragged up and down", async ({ app, page }) => {
    const top = async () => (await page.locator(".sheet").boundingBox())!.y;
    const drag = async (by: number) => {
      const from = (await top()) + 30;
      await page.mouse.move(120, from);
      await page.mouse.down();
      await page.mouse.move(120, from + by, { steps: 4 });
      await page.mouse.up();
    };
    await drag(-120);
    await expect.poll(top).toBeLessThan(50);
    await app.press("Show the map");
    await drag(120);
    await expect.poll(top).toBeGreaterThan(700);
  });
});

test("a symbol on the basemap opens its place's card", async ({ app, page }) => {
  await app.mapIsDrawn();
  // Among the names, only a symbol is a solid patch.
  const findSymbol = (tiles: HTMLCanvasElement[]) => {
    for (const tile of tiles) {
      const { left, top } = tile.getBoundingClientRect();
      const { data } = tile.getContext("2d")!.getImageData(0, 0, 256, 256);
      const isSolid = (at: number) =>
        [-5, 0, 5].every((dx) =>
          [-5, 0, 5].every((dy) => data[4 * (at + dx + 256 * dy) + 3] === 255),
        );
      for (let at = 0; at < 256 * 256; at++) {
        const [x, y] = [left + (at % 256), top + (at >> 8)];
        if (isSolid(at) && x > 430 && y > 0 && y < 690) return { x, y };
      }
    }
  };
  await expect(async () => {
    const { x, y } = (await page.locator("canvas.names").evaluateAll(findSymbol))!;
    await page.mouse.click(x, y);
    await expect(app.panel).toContainText("Not in your trip", { timeout: 2000 });
  }).toPass({ timeout: 30_000 });
});

test("the first visit takes at most 1.5 MB, Monaco included", async ({ app, site }) => {
  test.skip(process.env.PROFILE === "quick", "only the release build is shrunk");
  await app.readyOffline();
  const sizes = [...new Set(site.requested)].map((file) => gzipped(file).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(1_500_000);
});

test("a pin opens its place's card", async ({ app, page }) => {
  await page.locator(".pin.numbered").nth(2).click();
  await expect(app.panel.getByRole("heading", { level: 2 })).toHaveText((await app.names())[2]);
  await expect(app.panel.getByText(/(Open|open|Closed).* on Sun,? 9 May/)).toBeVisible();
});

test("a device in another zone gets the same plan", async ({ app, site, elsewhere }) => {
  const abroad = await elsewhere(site.url, { timezoneId: "Pacific/Chatham" });
  await expect(abroad.days).toHaveAccessibleName(/9 May/);
  expect(await abroad.plan()).toEqual(await app.plan());
});

test("one worker and four give the same plan", async ({ context, site }) => {
  const plans = [];
  for (const cores of [1, 4]) {
    const page = await context.newPage();
    await page.addInitScript((value) => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value });
    }, cores);
    const app = await new App(page).open(site.url.replace("town-walks", `cores-${cores}`));
    await app.mapIsDrawn();
    plans.push({ workers: page.workers().length, plan: await app.plan() });
  }
  expect(plans[1].workers).toBeGreaterThan(plans[0].workers);
  expect(plans[1].plan).toEqual(plans[0].plan);
});

test("dead workers are replaced", async ({ app, page }) => {
  await app.mapIsDrawn();
  const [first] = await app.names();
  for (const worker of page.workers()) {
    await Promise.all([
      worker.waitForEvent("close"),
      worker.evaluate(() => void setTimeout(close)),
    ]);
  }
  await app.press("Edit stops");
  await app.press(`Remove ${first}`);
  expect(await app.names()).not.toContain(first);
  await app.press("Zoom in");
  await app.mapIsDrawn();
});

test("a damaged city file is named as the cause", async ({ page, site }) => {
  site.replaced.set("cities/monaco.flaneur", "<html>Sign in to the hotel's Wi-Fi</html>");
  await page.goto(site.url);
  await expect(page.getByRole("alert")).toContainText(/city file/i);
});

for (const [colorScheme, device] of [
  ["light", PHONE],
  ["dark", {}],
] as const) {
  test.describe(() => {
    test.use({ ...device, colorScheme });

    test(`axe finds nothing serious in the ${colorScheme} scheme`, async ({ app, page }) => {
      const audit = async () => {
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        const serious = violations.filter(({ impact }) => /serious|critical/.test(impact ?? ""));
        expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      };
      await app.press("Follow this day");
      await audit();
      const first = new RegExp(`^\\d\\d:\\d\\d ?1\\D`);
      for (const opener of [first, "Dates", "Interests", "Wishes", "Share", /trips and cities/]) {
        await app.press(opener);
        for (const fold of await app.panel.locator("summary").all()) await fold.click();
        await audit();
        await app.close();
      }
    });
  });
}
