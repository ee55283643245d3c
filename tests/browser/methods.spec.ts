import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { PHONE, expect, test } from "./support/app.ts";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

async function simulate(page: Page, url: string) {
  await page.goto(`${url}#lab/compare`);
  await press(page, "Try simulated visitors");
  await expect(page.getByRole("button", { name: "Compare", exact: true })).toBeVisible();
}

test("a method shapes the plan, outlives a reload, and leaves no trace", async ({ app, page }) => {
  const plain = await app.plan();
  const choose = async (method: string) => {
    await app.press("Wishes");
    await app.unfold("Advanced");
    await app.choose("Method", method);
    await app.close();
  };
  await choose("topic-markov");
  await expect(page.getByText(/Planned by the method topic-markov/)).toBeVisible();
  await expect(page.getByText(/visitors simulated from the map/)).toBeVisible();
  const shaped = await app.plan();
  expect(shaped).not.toEqual(plain);

  await page.reload();
  await expect(page.getByText(/Planned by the method topic-markov/)).toBeVisible();
  await app.settled();
  expect(await app.plan()).toEqual(shaped);
  await choose("None");
  expect(await app.plan()).toEqual(plain);
  await expect(page.getByText(/Planned by the method/)).toHaveCount(0);
});

test("methods are compared in a table, a chart, a file and two maps", async ({ page, site }) => {
  await simulate(page, site.url);
  await page.getByLabel("Trips to ask for").fill("60");
  await page.getByLabel("Trips to ask for").blur();
  await press(page, "Compare");
  const rows = page.getByRole("region", { name: "Scores" }).locator("tbody tr");
  await expect(rows).toHaveCount(5);
  await expect(rows.last()).toContainText(/random\s*0\.\d{3} ± 0\.\d{3}/);
  await expect(page.getByText("These visitors are simulated")).toBeVisible();

  await page.getByLabel("Metric").selectOption({ label: "Novelty, bits" });
  await expect(page.getByRole("img", { name: /^Chart of Novelty, bits: \w/ })).toBeVisible();
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save as CSV")]);
  expect(await readFile(await file.path(), "utf8")).toMatch(/\nrandom,length,simulated,60,0\.\d+,/);

  await press(page, "Previous trip");
  await expect(page.getByText(/^Trip 60 of 60/)).toBeVisible();
  const stops = (name: string) => page.getByRole("list", { name }).getByRole("listitem");
  const real = await stops("The real trip").allTextContents();
  await expect(stops("Recommended")).toHaveCount(real.length);
  await expect(stops("Recommended").first()).toHaveText(real[0] ?? "");
  await expect(page.getByLabel("Map: Recommended").locator(".pin")).toHaveCount(real.length);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => /serious|critical/.test(impact ?? ""))).toEqual([]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a long comparison can be cancelled, and the next one runs", async ({ page, site }) => {
    await simulate(page, site.url);
    await press(page, "All");
    await press(page, "Compare");
    await expect(page.getByRole("progressbar")).toBeVisible();
    await press(page, "Cancel");
    await expect(page.getByRole("region", { name: "Comparison" })).toHaveCount(0);

    await press(page, "None");
    await press(page, "popularity");
    await press(page, "Compare");
    await expect(page.getByRole("region", { name: "Scores" }).locator("tbody tr")).toHaveCount(1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
