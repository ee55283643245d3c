import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "./support/app.ts";
import { Publisher, test } from "./support/host.ts";

async function restore(app: Publisher, backup: Uint8Array) {
  await app.close();
  await app.press(/trips and cities$/);
  await app.give("Backup file", "backup.json", backup);
}

test("a backup carries an added city with its lists, and a study", async ({ app, browser }) => {
  const home = app.page.url();
  const study = join(import.meta.dirname, "../samples/study-1.json");
  await app.addTown();
  await app.go("Bring a list");
  await app.give("List file", "mine.csv", "name;minutes\nSalt Museum;35\n");
  await app.page.goto(`${home}#lab/studies`);
  await app.page.getByLabel("Study files").setInputFiles(study);
  await expect(app.page.getByRole("heading", { name: "Days" })).toBeVisible();
  await app.open(home);
  const trip = await app.page.getByRole("heading", { level: 1 }).innerText();
  await app.press(/trips and cities$/);
  const backup = await app.save("Download backup");

  const fresh = await new Publisher(await browser.newPage()).open(home);
  await restore(fresh, backup);
  await expect(fresh.page.getByText("Also 1 city and 1 other item.")).toBeVisible();
  await restore(fresh, backup);
  await expect(fresh.page.getByText("Everything in this backup is here already.")).toBeVisible();
  await fresh.panel
    .getByRole("button", { name: new RegExp(`^${trip}`) })
    .first()
    .click();
  await fresh.shows(trip);
  await fresh.showPlace("Salt Museum");
  await expect(fresh.panel).toContainText("35 min");
  await fresh.go("Bring a list");
  await expect(fresh.panel.getByRole("region", { name: /mine/ })).toBeVisible();

  await fresh.give("List file", "mine.csv", "name;minutes\nSalt Museum;50\n");
  await restore(fresh, backup);
  await expect(fresh.page.getByText("Also 1 city.")).toBeVisible();
  await restore(fresh, readFileSync(join(study, "../backup-1.json")));
  await expect(fresh.page.getByText(/^Restored 1 trip/)).toBeVisible();
  await fresh.close();
  await fresh.showPlace("Salt Museum");
  await expect(fresh.panel).toContainText("50 min");
  await fresh.page.goto(`${home}#lab/studies`);
  await expect(fresh.page.getByRole("button", { name: /^Days/ })).toBeVisible();
  await fresh.page.close();
});
