import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import init, { readStudyLink, studySitting, writeAnswers } from "../../pkg/flaneur.js";
import { PHONE, expect, test } from "./support/app.ts";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const file = (name: string, text: string) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(text),
});

/** Makes a study of two situations, and gives its link. */
async function define(page: Page, url: string, design: string, challenger: string) {
  await page.goto(`${url}#lab/studies`);
  await page.getByLabel(design).check();
  await page.getByLabel("Challenger").selectOption({ label: challenger });
  await press(page, "Parks and gardens");
  await page.getByLabel("Statements to rate").fill("I would enjoy this day");
  await press(page, "Make the study");
  return page.getByLabel("Link for participants").inputValue();
}

test("a blind comparison is taken with consent, and its answers are merged", async ({
  page,
  site,
  browser,
}) => {
  const link = await define(page, site.url, "Side by side", "random");
  const phone = await browser.newPage(PHONE);
  await phone.goto(link);
  await expect(phone.getByText("Nothing else that you do")).toBeVisible();
  expect(await phone.evaluate(() => localStorage.length)).toBe(0);
  await press(phone, "I agree to take part");
  const left = () => phone.getByRole("region", { name: "Plan A" }).innerText();
  const first = await left();
  expect(await phone.content()).not.toMatch(/random|method/i);
  await phone.reload();
  expect(await left()).toBe(first);
  for (const answer of ["Clearly A", "Rather B"]) {
    await phone.getByLabel(answer).check();
    await press(phone, "Next");
  }
  const [download] = await Promise.all([
    phone.waitForEvent("download"),
    press(phone, "Save my answers"),
  ]);
  const text = await readFile(await download.path(), "utf8");
  await press(phone, "Withdraw and erase my answers");
  expect(await phone.evaluate(() => localStorage.length)).toBe(0);
  await phone.goto(link.slice(0, -20));
  await expect(phone.getByRole("alert")).toContainText("This study link is damaged");
  await phone.close();

  const files = [
    file("a.json", text),
    file("copy.json", text),
    file("cut.json", text.slice(0, 99)),
  ];
  await page.getByLabel("Answer files").setInputFiles(files);
  await expect(page.getByRole("alert")).toContainText(
    /copy.json is from the same.*cut.json is refused/,
  );
  await page.reload();
  await page.getByRole("button", { name: /Which day.*1 participant/ }).click();
  await expect(page.getByText("Too few answers so far")).toBeVisible();
});

test("an experiment on layouts finds what simulated participants prefer", async ({
  page,
  site,
}) => {
  const link = await define(page, site.url, "Two layouts", "Timeline");
  await init();
  const study = readStudyLink(link);
  const files = Array.from({ length: 40 }, (_, number) => {
    const { layout, tasks } = studySitting(study, `p${number}`);
    const answer = {
      ratings: [(layout === "timeline" ? 4 : 1) + (number % 2)],
      seconds: 30,
      skipped: 0,
    };
    return file(
      `p${number}.json`,
      writeAnswers(
        study,
        `p${number}`,
        tasks.map(() => answer),
      ),
    );
  });
  await page.getByLabel("Answer files").setInputFiles(files);
  await expect(page.getByText("Results from 40 participants")).toBeVisible();
  const effects = page.getByRole("list", { name: "Effects" }).getByRole("listitem");
  await expect(effects).toContainText(["Higher for timeline", "No clear", "No clear"]);
  await expect(page.getByText(/The split: list \d+, timeline \d+/)).toBeVisible();

  await page.goto(link);
  await press(page, "I agree to take part");
  const skip = page.getByRole("button", { name: /^Skip / }).first();
  await skip.click();
  await expect(skip).toHaveAttribute("aria-pressed", "true");
});
