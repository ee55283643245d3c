import type { Page } from "@playwright/test";
import { type App, PHONE, expect, test } from "./support/app.ts";

test.use(PHONE);

const share = async (app: App, name: string) =>
  Number(
    await app.panel
      .getByRole("meter", { name: `${name}'s satisfaction` })
      .getAttribute("aria-valuenow"),
  );

/** Fills in an invitation as someone who wants parks and no museums. Gives the place she vetoes. */
async function reply(phone: Page) {
  await phone.getByLabel("Your name").fill("Ana <b>");
  await phone.getByRole("radiogroup", { name: "Museums" }).getByLabel("Not at all").check();
  await phone.getByRole("radiogroup", { name: "Parks and gardens" }).getByLabel("5 stars").check();
  const place = phone.locator(".verdicts .field").first();
  await place.getByRole("combobox").selectOption({ label: "Veto" });
  const vetoed = await place.locator("label").innerText();
  await phone.getByRole("button", { name: "Make my reply" }).click();
  await expect(phone.getByRole("img", { name: "QR code" })).toBeVisible();
  return vetoed;
}

test("a companion replies from their own phone, and a damaged reply changes nothing", async ({
  app,
  browser,
}) => {
  await app.press("Party");
  await app.press("Invite by link");
  await expect(app.panel.getByRole("img", { name: "QR code" })).toBeVisible();
  const phone = await browser.newPage(PHONE);
  await phone.goto(await app.panel.getByLabel("Invitation").inputValue());
  const vetoed = await reply(phone);
  const link = await phone.getByLabel("Your reply").inputValue();
  expect(await phone.evaluate(() => localStorage.length)).toBe(0);
  await phone.close();

  const before = await app.plan();
  expect(before).toContain(vetoed);
  await app.page.goto(link.slice(0, -12));
  await expect(
    app.page.getByText(/The link was not added. This companion's reply is damaged/),
  ).toBeVisible();
  const file = { name: "ana.json", mimeType: "application/json", buffer: Buffer.from("{}") };
  await app.panel.getByLabel("Companions' files").setInputFiles(file);
  await expect(app.page.getByText(/ana.json was not added. This is not a Flaneur/)).toBeVisible();
  expect(await app.plan()).toEqual(before);

  await app.page.goto(link);
  expect(await share(app, "Ana <b>")).toBeGreaterThan(50);
  await app.settled();
  await app.page.reload();
  await expect(
    app.page.getByRole("region", { name: "Satisfaction" }).getByRole("meter"),
  ).toHaveCount(2);
  expect(await app.names()).not.toContain(vetoed);
  await expect(app.stops().getByText("For Ana <b>", { exact: true }).first()).toBeVisible();
});

test("a party is formed here, decides together and breaks up", async ({ app }) => {
  await app.press("Party");
  await app.panel.getByLabel("Their name").fill("Bo");
  await app.press("Add");
  await app.rate("Museums", "Not at all");
  await app.rate("Parks and gardens", "5 stars");
  await app.press("Back");
  const least = async (aim: string) => {
    await app.panel.getByLabel(aim).check();
    await app.settled();
    return Math.min(await share(app, "Me"), await share(app, "Bo"));
  };
  expect(await least("Least happy")).toBeGreaterThanOrEqual(await least("Most overall"));

  await app.press("Decide together");
  const parks = app.panel.getByRole("row", { name: /^Parks and gardens/ }).getByRole("cell");
  await expect(parks).toHaveText(["4.0", "3", "5"]);
  await app.press("Bo accepts");
  await expect(app.panel.getByText("Accepted by 1 of 2")).toBeVisible();
  await app.panel.getByLabel("No bluff").check();
  await expect(parks).toHaveText(["3.0", "3", "5"]);
  await expect(app.panel.getByText("Accepted by 0 of 2")).toBeVisible();
  await app.press("Plan with this");
  await app.press("Back");
  await expect(app.panel.getByText("The plan follows the compromise")).toBeVisible();

  await app.press("Remove Bo");
  await expect(app.page.getByRole("meter")).toHaveCount(0);
});

test("a saved profile joins with its needs", async ({ app }) => {
  await app.press("Interests");
  await app.rate("Art", "4 stars");
  await app.unfold("Profiles");
  await app.fill("New profile", "Cy");
  await app.press("Create");
  await app.rate("Beaches", "5 stars");
  await app.choose("Profile", "Me");
  await app.close();
  await app.press("Party");
  await app.press("Add Cy");
  await app.press("Cy");
  await expect(
    app.panel.getByRole("radiogroup", { name: "Beaches" }).getByLabel("5 stars"),
  ).toBeChecked();
  await app.unfold("Must-sees and vetoes");
  await app.search("Fort Antoine");
  await app.panel.locator(".verdicts select").selectOption({ label: "Must see" });
  await expect(app.page.getByText(/must-see for Cy/).first()).toBeAttached();
});
