import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { App, expect, test } from "./support/app.ts";

/** The stored trips, after each has been given the `text`, if there is one. */
function storedTrips(page: Page, text?: string) {
  return page.evaluate(async (text) => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("flaneur:/town-walks/"));
    const store = database.transaction("trips", "readwrite").objectStore("trips");
    for (const key of text ? await result(store.getAllKeys()) : []) {
      store.put({ ...(await result(store.get(key))), text }, key);
    }
    const records = await result(store.getAll());
    database.close();
    return records.map((record) => record.text as string);
  }, text);
}

async function stillPlans(app: App) {
  const before = await app.plan();
  await app.press("Interests");
  await app.rate("Museums", "Not at all");
  expect(await app.plan()).not.toEqual(before);
}

test("named profiles and the trip survive a restart", async ({ app, site }) => {
  await app.press("Interests");
  await app.rate("Viewpoints", "5 stars");
  await app.unfold("Profiles");
  await app.fill("New profile", "With the kids");
  await app.press("Create");
  await app.rate("Museums", "Not at all");
  const plan = await app.plan();

  await app.open(site.url);
  expect(await app.plan()).toEqual(plan);
  await app.press("Interests");
  const stars = (name: string) => app.panel.getByRole("radiogroup", { name }).locator(":checked");
  await expect(stars("Museums")).toHaveAccessibleName("Not at all");
  await app.unfold("Profiles");
  await app.choose("Profile", "Me");
  await expect(stars("Museums")).toHaveAccessibleName("3 stars");
  await expect(stars("Viewpoints")).toHaveAccessibleName("5 stars");
});

test("what the first release stored opens whole, even without its city", async ({ page, site }) => {
  const sample = (name: string) =>
    readFileSync(join(import.meta.dirname, "../samples", name), "utf8");
  const [text, profile] = [
    sample("trip-1.json").replace('"id":""', '"id":"old"'),
    sample("profile-1.json"),
  ];
  await page.goto(`${site.url}icon.svg`);
  await page.evaluate(
    async ([text, profile]) => {
      localStorage.setItem("flaneur:/town-walks/:profile:Slow days", profile);
      const opening = indexedDB.open("flaneur:/town-walks/", 1);
      opening.onupgradeneeded = () => {
        for (const name of ["cities", "cityFiles", "corrections", "site"])
          opening.result.createObjectStore(name);
        opening.result.createObjectStore("trips").put({ revision: 3, savedAt: 1, text }, "old");
      };
      await new Promise((done) => (opening.onsuccess = done));
      opening.result.close();
    },
    [text, profile],
  );

  const app = await new App(page).open(site.url);
  await expect(page.getByRole("alert")).toContainText("shown without its map");
  const days: { stops: { begin: string; name: string }[] }[] = JSON.parse(text).data.itinerary.days;
  expect(await app.plan()).toEqual(
    days.flatMap(({ stops }) => stops.flatMap((stop) => [stop.begin, stop.name])),
  );
  await app.press(/trips and cities/);
  await app.press(/^Monaco/);
  await app.press("Interests");
  await expect(app.panel).toContainText("Planning for: Slow days");
});

test("with storage blocked, the page says so and goes on", async ({ page, site }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  });
  const app = await new App(page).open(site.url);
  await expect(page.getByRole("alert")).toContainText("storage is blocked");
  await expect(page.getByText("Ready offline")).toBeHidden();
  await stillPlans(app);
});

test("with storage full, the old trip stays and a backup holds the new", async ({ app, page }) => {
  const before = await storedTrips(page);
  await page.evaluate(() => {
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
      throw new DOMException("The quota has been exceeded", "QuotaExceededError");
    };
  });
  await stillPlans(app);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  expect(await storedTrips(page)).toEqual(before);
  await app.press(/trips and cities/);
  expect(await app.download("Download backup")).toMatch(/"museum": ?0/);
});

for (const [fault, spoil] of [
  ["damaged", (text: string) => text.slice(0, 40)],
  ["newer", (text: string) => text.replace(/"version": ?\d+/, '"version":99')],
] as const) {
  test(`a ${fault} trip and profile are reported and left alone`, async ({ app, page, site }) => {
    await app.press("Interests");
    await app.rate("Art", "5 stars");
    const key = "flaneur:/town-walks/:profile:Me";
    const storedProfile = () => page.evaluate((key) => localStorage.getItem(key)!, key);
    const [trip, profile] = [(await storedTrips(page))[0], await storedProfile()].map(spoil);
    await storedTrips(page, trip);
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, profile]);

    await app.open(site.url);
    await expect(page.getByRole("alert")).toHaveText([/profile "Me" could not/, /trip could not/]);
    await stillPlans(app);
    expect(await storedTrips(page)).toContain(trip);
    expect(await storedProfile()).toBe(profile);
  });
}

test("two tabs follow each other's edits", async ({ app, context, site }) => {
  const other = await new App(await context.newPage()).open(site.url);
  const [first, second] = await app.names();
  await app.press("Edit stops");
  await app.press(`Remove ${first}`);
  await expect.poll(() => other.names()).not.toContain(first);
  await other.press("Edit stops");
  await other.press(`Remove ${second}`);
  await expect.poll(() => app.names()).not.toContain(second);
  expect(await app.names()).not.toContain(first);
});

test("a tab that slept through an edit keeps both versions", async ({ app, context, site }) => {
  const page = await context.newPage();
  await page.addInitScript(() => {
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set: () => undefined });
  });
  const asleep = await new App(page).open(site.url);
  const [first, second] = await app.names();
  await app.press("Edit stops");
  await app.press(`Remove ${first}`);
  await asleep.press("Edit stops");
  await asleep.press(`Remove ${second}`);
  await expect(page.getByText("Both are kept")).toBeVisible();
  expect(await asleep.names()).toContain(first);
  await asleep.press(/trips and cities/);
  await asleep.press(/^Monaco/, page.getByRole("list", { name: "Saved trips" }));
  expect(await asleep.plan()).toEqual(await app.plan());
});
