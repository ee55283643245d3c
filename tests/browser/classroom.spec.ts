import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { PHONE, expect, test } from "./support/app.ts";

const sentence = (page: Page) => page.locator(".sentence");
const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true }).click();
const choose = (page: Page, label: string, option: string) =>
  page.getByLabel(label, { exact: true }).selectOption({ label: option });
const turnTo = (page: Page, activity: string) =>
  page.getByRole("radio", { name: activity }).check();
const picture = (page: Page) => page.locator(".stage").innerHTML();

async function open(page: Page, url: string) {
  await page.goto(`${url}#classroom`);
  await expect(sentence(page)).toHaveText(/Greedy is ready/);
}

async function watch(page: Page, solver: string) {
  await choose(page, "Solver", solver);
  await expect(sentence(page)).toContainText(`${solver} is ready`);
}

/** Clicks on until the sentence matches. */
async function stepTo(page: Page, words: RegExp) {
  await expect(async () => {
    const before = await picture(page);
    await page.keyboard.press("PageDown");
    await expect.poll(() => picture(page), { intervals: [10] }).not.toBe(before);
    expect(await sentence(page).textContent()).toMatch(words);
  }).toPass({ intervals: [0] });
}

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual(
    [],
  );
}

test("the class builds a tour, greedy takes the bait, and the optimum shows the gap", async ({
  page,
  site,
}) => {
  await open(page, site.url);
  await press(page, "Step forward");
  await expect(sentence(page)).toHaveText(
    /^Add A: 12 points for 31 min more.* 0\.39 points per minute/,
  );
  await press(page, "To the end");
  await expect(sentence(page)).toContainText("ends with 60 points");

  await turnTo(page, "By hand");
  for (const place of "IJKL") await press(page, new RegExp(`^${place}:`));
  await page.getByRole("switch", { name: "Show the optimum" }).check();
  await expect(sentence(page)).toHaveText(/109 points, \d+ short of the proven optimum of 122/);
  await press(page, /^C:/);
  await expect(sentence(page)).toContainText("too late");
  await expectAccessible(page);
});

test("the tour follows the budget, and places that are added, dragged and rescored", async ({
  page,
  site,
}) => {
  await open(page, site.url);
  await turnTo(page, "Edit");
  await page.getByLabel("Budget").fill("300");
  await expect(sentence(page)).toContainText("ends with 182 points");
  await press(page, "Add a place");
  await page.getByLabel("Score of M").fill("50");
  await expect(sentence(page)).toContainText("ends with 232 points");

  const place = page.getByRole("button", { name: /^M:/ });
  const before = await place.getAttribute("transform");
  await place.locator("circle").hover({ force: true });
  await page.mouse.down();
  await page.mouse.move(700, 520, { steps: 5 });
  await page.mouse.up();
  await expect(place).not.toHaveAttribute("transform", before!);
  await press(page, "Undo");
  await expect(place).toHaveAttribute("transform", before!);
});

test("a clicker steps through the phases of the tree search, and back", async ({ page, site }) => {
  await open(page, site.url);
  await watch(page, "Monte Carlo tree search");
  await page.getByLabel("Iteration", { exact: true }).fill("30");
  await expect(page.locator(".count")).toHaveText("30 / 200");
  await stepTo(page, /^Select/);
  await expect(page.getByRole("columnheader", { name: "UCT" })).toBeVisible();
  const selected = await picture(page);
  await page.keyboard.press("PageUp");
  await expect(page.locator(".loop [aria-current]")).toHaveText("Back-propagate");
  await page.keyboard.press("PageDown");
  await expect.poll(() => picture(page)).toBe(selected);
  await stepTo(page, /^Expand/);
  await stepTo(page, /^Finish the tour/);
  await expectAccessible(page);
});

test("each solver shows its own workings", async ({ page, site }) => {
  await open(page, site.url);
  for (const [solver, words, drawn] of [
    ["Ant colony", /ant 1 has 12 choices/, ".option"],
    ["Large neighbourhood search", /^Remove/, ".mark.dropped"],
    ["Branch and bound", /This beginning might reach/, ".mark"],
    ["Dynamic programming", /the table keeps/, ".mark.considered"],
    ["Recursive greedy", /as the middle/, ".mark.chosen"],
    ["CLIP", /cluster/, ".cluster"],
  ] as const) {
    await watch(page, solver);
    await stepTo(page, words);
    await expect(page.locator(`.board ${drawn}`).first()).toBeAttached();
  }
});

test("three solvers race over 20 seeds, and the results are saved", async ({ page, site }) => {
  await open(page, site.url);
  await choose(page, "Problem", "Random places");
  await turnTo(page, "Race");
  await press(page, "Start the race");
  await expect(sentence(page)).toHaveText("60 of 60 runs are finished.");
  await expect(page.locator(".results tbody tr")).toHaveCount(3);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save CSV")]);
  expect((await readFile(await download.path(), "utf8")).trim().split("\n")).toHaveLength(61);
  await expectAccessible(page);
});

test("a link and a typed code give a phone the identical run", async ({ page, site, browser }) => {
  await open(page, site.url);
  await choose(page, "Problem", "Monaco");
  await expect(page.locator(".board")).toContainText("OpenStreetMap");
  await watch(page, "Ant colony");
  await press(page, "To the end");
  await expect(sentence(page)).toContainText("It stops after 200");
  await press(page, "Share");
  await expect(page.getByRole("img", { name: /QR code/ })).toBeVisible();
  const code = await page.locator(".share code").innerText();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const tour = await page.locator(".board .tour").innerHTML();

  const phone = await browser.newPage(PHONE);
  await phone.goto(link);
  await press(phone, "To the end");
  await expect.poll(() => phone.locator(".board .tour").innerHTML()).toBe(tour);
  await choose(phone, "Problem", "Random places");
  await watch(phone, "Greedy");
  await press(phone, "Share");
  await phone.getByLabel("Open a code").fill(code.toLowerCase());
  await press(phone, "Open");
  await expect(sentence(phone)).toContainText("Ant colony is ready");
  await press(phone, "To the end");
  await expect.poll(() => phone.locator(".board .tour").innerHTML()).toBe(tour);
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await phone.close();
});

test("a damaged link and a malformed file are named, and the lesson goes on", async ({
  page,
  site,
}) => {
  await page.goto(`${site.url}#classroom=0400-0034-0C00`);
  await expect(page.getByRole("alert")).toContainText("mistyped or cut off");
  await press(page, "Dismiss");
  await turnTo(page, "Edit");
  const give = (text: string) =>
    page
      .getByLabel(/Open or drop/)
      .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  await give("20 1\n0 0 0\n9 0 0\n4 three 10\n");
  await expect(page.getByRole("alert")).toContainText("Line 4");
  await give("20 1\n0 0 0\n9 0 0\n4 3 10\n");
  await expect(page.locator(".place")).toHaveCount(3);
});
