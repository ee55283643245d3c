import { readFile } from "node:fs/promises";
import { expect, test } from "./support/app.ts";

test("sheets become groups with guides, and a bad sheet leaves them standing", async ({
  page,
  site,
}) => {
  const press = (name: string | RegExp) => page.getByRole("button", { name }).click();
  await page.goto(`${site.url}#lab/operator`);
  await press("Try simulated sheets");
  await press("Form groups");
  const heading = page.getByRole("heading", { name: "120 tourists in 5 groups" });
  await expect(heading).toBeVisible();
  await press(/^Group 2 · Guide \d/);
  await expect(page.getByRole("list", { name: "Itinerary of Group 2" })).toBeVisible();
  const saved = async (name: string) => {
    const [file] = await Promise.all([page.waitForEvent("download"), press(name)]);
    return readFile(await file.path(), "latin1");
  };
  expect(await saved("Its sheet")).toMatch(/Group 2,[^]*Guide,Guide \d[^]*1,Tourist \d+/);
  expect(new Set((await saved("All sheets")).match(/group-\d\.csv/g)).size).toBe(5);

  const buffer = Buffer.from("Name;Museum\nAna;7");
  await page
    .getByLabel("Sheet of guides")
    .setInputFiles({ name: "staff.csv", mimeType: "text/csv", buffer });
  await press("Form groups");
  await expect(page.getByRole("alert")).toContainText('staff.csv: line 2: "7" under "museum"');
  await expect(heading).toBeVisible();
});
