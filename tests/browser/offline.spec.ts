import { readFileSync } from "node:fs";
import { join } from "node:path";
import { App, expect, test } from "./support/app.ts";
import { DIST, type Site } from "./support/site.ts";

const built = (file: string) => readFileSync(join(DIST, file), "utf8");

/** A release whose page differs, and which needs one more file. */
function release(site: Site, extra: string | null) {
  const entry = /\{url:"index.html",revision:"\w+"\}/;
  const entries = '{url:"index.html",revision:"2"},{url:"extra.js",revision:"2"}';
  expect(built("sw.js")).toMatch(entry);
  site.replaced.set("sw.js", built("sw.js").replace(entry, entries));
  site.replaced.set("index.html", built("index.html").replace("<title>", "<title>New "));
  site.replaced.set("extra.js", extra);
}

/** Looks for an update, and gives the state in which it ends. */
async function update() {
  const registration = await navigator.serviceWorker.ready;
  const { installing } = (await registration.update()) as unknown as ServiceWorkerRegistration;
  while (installing?.state === "installing") {
    await new Promise((changed) => installing.addEventListener("statechange", changed));
  }
  return installing?.state;
}

test("cold starts with no network work, under a sub-path", async ({ app, context, site }) => {
  await app.readyOffline();
  let plan = await app.plan();
  site.isDown = true;
  await context.setOffline(true);
  await app.page.close();
  for (const category of ["Museums", "Landmarks"]) {
    const cold = await new App(await context.newPage()).open(site.url);
    expect(await cold.plan()).toEqual(plan);
    await cold.mapIsDrawn();
    await cold.readyOffline();
    await cold.press("Interests");
    await cold.rate(category, "Not at all");
    expect(await cold.plan()).not.toEqual(plan);
    plan = await cold.plan();
    await cold.page.close();
  }
});

test("an update cut off halfway leaves the old version whole", async ({ app, page, site }) => {
  await app.readyOffline();
  const plan = await app.plan();
  release(site, null);
  expect(await page.evaluate(update)).toBe("redundant");
  site.isDown = true;
  await app.open(site.url);
  await expect(page).toHaveTitle("Flaneur");

  site.isDown = false;
  release(site, "");
  await page.evaluate(update);
  await app.button("Reload").click();
  await expect(page).toHaveTitle("New Flaneur");
  await expect.poll(() => app.plan()).toEqual(plan);
});

test("a city that was never downloaded says so, and the trip stays", async ({ app, site }) => {
  await app.readyOffline();
  const plan = await app.plan();
  site.isDown = true;
  await app.press(/trips and cities/);
  await app.press(/^Helsinki/);
  await expect(app.page.getByRole("alert")).toContainText("could not be downloaded");
  expect(await app.plan()).toEqual(plan);
});

test("a saved trip opens as saved after its city changed, with flags", async ({ app, site }) => {
  await app.readyOffline();
  const plan = await app.plan();
  // An edition of the map in which none of the trip's places is left.
  const catalogue = JSON.parse(built("cities/catalogue.json"));
  Object.assign(catalogue.cities[0], { file: "helsinki.flaneur", date: "2027-05-01" });
  site.replaced.set("cities/catalogue.json", JSON.stringify(catalogue));
  await app.open(site.url);
  await app.press(/trips and cities/);
  await expect(app.button(/^Monaco On this device/)).toBeVisible();
  await expect(async () => {
    await app.open(site.url);
    await expect(app.page.getByText("some things have changed")).toBeVisible({ timeout: 2000 });
  }).toPass();
  expect(await app.plan()).toEqual(plan);
});

test("a second site on the same host disturbs nothing", async ({ app, context, site }) => {
  await app.press("Interests");
  await app.rate("Museums", "Not at all");
  await app.readyOffline();
  const other = await new App(await context.newPage()).open(site.url.replace("town", "city"));
  await other.readyOffline();
  const plan = await app.plan();
  expect(await other.plan()).not.toEqual(plan);
  site.isDown = true;
  await app.open(site.url);
  expect(await app.plan()).toEqual(plan);
});
