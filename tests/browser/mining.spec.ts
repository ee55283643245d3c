import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { App, PHONE, expect, test } from "./support/app.ts";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const total = (page: Page, what: string) =>
  page.locator(".totals div", { hasText: what }).locator("dd");
const file = (name: string, text: string) => ({
  name,
  mimeType: "text/csv",
  buffer: Buffer.from(text),
});
const give = (page: Page, ...files: ReturnType<typeof file>[]) =>
  page.getByLabel("Visit files", { exact: true }).setInputFiles(files);

/** Monaco's Oceanographic Museum and its palace, for 70 and 50 minutes. */
const DAY = [
  ["10:00", "43.7308,7.4256"],
  ["11:10", "43.7308,7.4256"],
  ["11:30", "43.7312,7.4200"],
  ["12:20", "43.7312,7.4200"],
];

function photos(visitors: number): string {
  const rows = Array.from({ length: visitors }, (_, who) =>
    DAY.map(([time, at]) => `secret${who},2026-06-01 ${time},${at}`),
  );
  return ["user,dateTaken,lat,lon", ...rows.flat(), "x,1904-01-01,43.73,7.42"].join("\n");
}

test("simulated visitors are mined, shown and stored in a copy of the city", async ({
  page,
  site,
}) => {
  await page.goto(`${site.url}#lab`);
  await press(page, "Try simulated visitors");
  await expect(page.getByRole("heading", { name: "Simulated visitors to Monaco" })).toBeVisible();
  await expect(page.getByText("Far-off coordinates")).toBeVisible();
  await expect(page.locator("path.spot")).toHaveCount(60);
  await press(page, "Flows");
  await expect(page.locator("path.flow")).toHaveCount(0);
  await page.getByRole("radio", { name: "Sequences" }).check();
  await page.getByRole("list", { name: "Sequences" }).getByRole("button").first().click();
  await expect(page.locator(".pin")).toHaveText(["1", "2"]);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual(
    [],
  );

  await press(page, "Store in a copy of Monaco");
  await press(page, "Plan a day there");
  await expect(page.getByText("Monaco (simulated visitors)").first()).toBeVisible();
  const app = new App(page);
  await app.settled();
  await app.showPlace("Oceanographic");
  await expect(app.panel.getByText(/with \d+ simulated visitors/)).toBeVisible();
});

test("dropped photos give a report, tables and a city's figures; a bad file loses nothing", async ({
  app,
  page,
}) => {
  await page.evaluate(() => (location.hash = "#lab"));
  await give(page, file("photos.csv", photos(8)));
  await expect(total(page, "2 discovered")).toHaveText("2");
  await expect(page.locator(".account div", { hasText: "Bad or missing time" })).toHaveText(/1$/);
  await give(page, file("bad.csv", "user,time,lat,lon\na,yesterday,1,2"));
  await expect(page.getByRole("alert")).toContainText('line 2: "yesterday"');
  await expect(total(page, "Trips")).toHaveText("8");

  await page.getByLabel("City", { exact: true }).selectOption({ label: "Monaco" });
  await give(page, file("photos.csv", photos(9)));
  await expect(total(page, "Trips")).toHaveText("9");
  const [table] = await Promise.all([page.waitForEvent("download"), press(page, "Table of trips")]);
  expect(await readFile(await table.path(), "utf8")).toMatch(
    /^secret0,1,\d+,1780300800,1780305000,2,2,4200$/m,
  );
  await press(page, "Store in Monaco");
  await expect(page.getByText("Stored figures for 2 places and 1 move")).toBeVisible();
  await page.getByRole("link", { name: "Plan" }).click();
  await app.showPlace("Oceanographic");
  await expect(app.panel.getByText("Half stay 70 minutes or more")).toBeVisible();
});

test("mining can be cancelled, and the data set before it stays", async ({ page, site }) => {
  await page.goto(`${site.url}#lab`);
  await give(page, file("few.csv", photos(8)));
  await expect(total(page, "Trips")).toHaveText("8");
  // The next worker never gets its script, so there is time to cancel.
  await page.evaluate(`Worker = class extends EventTarget { postMessage() {} terminate() {} }`);
  await give(page, file("more.csv", photos(9)));
  await press(page, "Cancel");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await press(page, "Places");
  await expect(page.locator("path.spot")).toHaveCount(0);
  await expect(total(page, "Trips")).toHaveText("8");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a rating and a removal are learned, kept and undone", async ({ app, page }) => {
    const [first = "", second = ""] = await app.names();
    await app.showPlace(first);
    await app.rate("Your rating", "5 stars");
    await app.close();
    await app.showPlace(second);
    await app.press("Remove", app.panel);
    await app.close();
    await page.reload();
    await app.settled();
    await app.press("Interests");
    await app.unfold("What Flaneur has learned");
    const lessons = app.panel.getByRole("list", { name: "Lessons" }).getByRole("listitem");
    await expect(lessons).toHaveText([`You removed ${second}`, `You gave ${first} 5 of 5 stars`]);
    await app.press(`Forget: You removed ${second}`);
    await expect(lessons).toHaveCount(1);
    const stored = await page.evaluate(() => JSON.stringify(localStorage));
    expect([stored.includes("rating"), stored.includes("removal")]).toEqual([true, false]);
  });

  test("a party and one's own photos give a first guess", async ({ app }) => {
    await app.press("Interests");
    await app.unfold("Not sure what you like?");
    await app.choose("Travelling as", "With children");
    await app.unfold("What Flaneur has learned");
    await expect(app.panel.getByText(/More:.*Parks and gardens/)).toBeVisible();
    await app.press(/^Learn from my photos or tracks/);
    await app.panel
      .getByLabel("Photos or tracks", { exact: true })
      .setInputFiles(file("mine.csv", photos(1)));
    await expect(app.panel.getByText("Visits found in Monaco: 2.")).toBeVisible();
    await app.press("Plan with this");
    await app.unfold("What Flaneur has learned");
    await expect(app.panel.getByText("Your days in Monaco: a taste for museums")).toBeVisible();
  });
});
