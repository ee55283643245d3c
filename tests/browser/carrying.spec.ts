import { type App, expect, test } from "./support/app.ts";

async function linkOf(app: App) {
  await app.press("Share");
  return app.panel.getByLabel("Link to this trip").inputValue();
}

async function restore(app: App, text: string) {
  const file = { name: "backup.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await app.panel.getByLabel("Backup file").setInputFiles(file);
}

test("a link opens the same trip elsewhere, ready to edit", async ({ app, elsewhere }) => {
  await app.press("Edit stops");
  await app.press(`Remove ${(await app.names())[1]}`);
  const friend = await elsewhere(await linkOf(app));
  expect(await friend.plan()).toEqual(await app.plan());
  const [first] = await friend.names();
  await friend.press("Edit stops");
  await friend.press(`Remove ${first}`);
  expect(await friend.names()).not.toContain(first);
});

test("a damaged link is refused and replaces nothing", async ({ app, page }) => {
  await app.press("Show me another");
  const [plan, link] = [await app.plan(), await linkOf(app)];
  await page.goto("about:blank");
  await app.open(link.slice(0, -12));
  await expect(page.getByRole("alert")).toContainText("The link was not opened");
  expect(await app.plan()).toEqual(plan);
});

test("a backup carries every trip and profile", async ({ app, site, elsewhere }) => {
  await app.press("Interests");
  await app.rate("Museums", "Not at all");
  await app.press(/trips and cities/);
  await app.fill("Name of this trip", "No museums");
  const plan = await app.plan();
  await app.press(/^Helsinki/);
  await app.press(/trips and cities/);
  const backup = await app.download("Download backup");

  const fresh = await elsewhere(site.url);
  await fresh.press(/trips and cities/);
  await restore(fresh, backup.slice(0, -200));
  await expect(fresh.page.getByRole("alert")).toContainText("The backup was not restored");
  await restore(fresh, backup);
  await expect(fresh.page.getByText("Restored 2 trips and 1 profile")).toBeVisible();
  await restore(fresh, backup);
  await expect(fresh.page.getByText("is here already")).toBeVisible();
  await fresh.press(/^No museums \d/);
  expect(await fresh.plan()).toEqual(plan);
});

test("names stay text in the page and in every export", async ({ app, page }) => {
  const name = '=1+1 <img src="x"> & co';
  await app.press("Find a place");
  await app.press("Add a place of your own");
  await app.search("Casino");
  await app.fill("Name", name);
  await app.press("Add to the trip");
  expect(await app.names()).toContain(name);
  await expect(page.locator(".pin.numbered").and(page.getByTitle(name))).toBeVisible();
  await expect(page.locator('img[src="x"]')).toHaveCount(0);

  await app.press("Share");
  expect(await app.download(/^GPX/)).toContain("=1+1 &lt;img");
  expect(await app.download(/^CSV/)).toContain("'=1+1");
  expect(await app.download(/^Calendar/)).toContain("BEGIN:VEVENT");
  expect(await app.download(/^Plain text/)).toContain(name);
  const { features } = JSON.parse(await app.download(/^GeoJSON/));
  expect(features).toContainEqual(
    expect.objectContaining({ properties: expect.objectContaining({ name }) }),
  );
});

test("the print has a map for each day, and no buttons", async ({ app, page }) => {
  await app.press("Dates");
  await app.choose("Length", "2 days");
  await app.press("Share");
  await page.evaluate(() => void (window.print = () => void (document.title = "printed")));
  await app.press("Print");
  await expect(page).toHaveTitle("printed");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".printed-map:visible")).toHaveCount(2);
  await app.mapIsDrawn(".day + .day .printed-map");
  await expect(app.stops(1).last()).toBeVisible();
  await expect(page.locator(".button:visible")).toHaveCount(0);
});

test("a leg is handed to a navigation app", async ({ app }) => {
  await app.stops().nth(1).getByRole("button").click();
  await app.press("Directions");
  const link = app.panel.getByRole("link", { name: /Google/ });
  await expect(link).toHaveAttribute("href", /destination=43\.7.*walking/);
});
