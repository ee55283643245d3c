/** Killed workers, full storage, second tabs and newer formats, beyond the trip itself. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { Publisher, file, test } from "./support/host.ts";
import { expect } from "./support/app.ts";

const PREFIX = "flaneur:/flaneur/";

const sample = (name: string) =>
  readFileSync(join(import.meta.dirname, "../samples", name), "utf8");
const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true }).first().click();
const local = (page: Page) => page.evaluate(() => ({ ...localStorage }) as Record<string, string>);

interface Rigged {
  workers: Worker[];
  /** While it is set, a worker is started but is given no work. */
  stalls: boolean;
  stalled: number;
}
declare const rigged: Rigged;

test.beforeEach(({ context }) =>
  context.addInitScript(() => {
    const rigged: Rigged = { workers: [], stalls: false, stalled: 0 };
    class Watched extends Worker {
      constructor(...values: ConstructorParameters<typeof Worker>) {
        super(...values);
        rigged.workers.push(this);
      }
      override postMessage(message: { path?: string[] }, transfer?: object) {
        if (rigged.stalls && message.path?.[0] !== "start") rigged.stalled++;
        else super.postMessage(message, transfer);
      }
    }
    Object.assign(window, { rigged, Worker: Watched });
  }),
);

/** Until the work that `begin` asks for is under way. */
async function stall(page: Page, begin: () => Promise<unknown>) {
  await page.evaluate(() => Object.assign(rigged, { stalls: true, stalled: 0 }));
  await begin();
  await page.waitForFunction(() => rigged.stalled > 0);
}

/** With no event, as when a phone takes the memory back. */
const killWorkers = (page: Page) =>
  page.evaluate(() => {
    rigged.stalls = false;
    rigged.workers.splice(0).forEach((worker) => worker.terminate());
  });

const fillStorage = (page: Page) =>
  page.evaluate(() => {
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
      throw new DOMException("The quota has been exceeded", "QuotaExceededError");
    };
  });

/** Monaco's lists and data, after they have been given the `version`, if there is one. */
function corrections(page: Page, version?: number) {
  return page.evaluate(
    async ([prefix, version]) => {
      const result = <T>(request: IDBRequest<T>) =>
        new Promise<T>((done) => (request.onsuccess = () => done(request.result)));
      const database = await result(indexedDB.open(prefix));
      const store = database.transaction("corrections", "readwrite").objectStore("corrections");
      if (version) store.put({ ...(await result(store.get("monaco"))), version }, "monaco");
      const kept = await result(store.get("monaco"));
      database.close();
      const data: { kind: string; files: { name: string }[] }[] = kept?.data ?? [];
      return [kept?.version, ...data.flatMap(({ files }) => files.map(({ name }) => name))];
    },
    [PREFIX, version] as const,
  );
}

async function openQueues(app: Publisher) {
  const [place] = await app.names();
  await app.go("Timetables and data");
  await app.unfold("Queues");
  return (name: string) =>
    app.panel
      .getByLabel("Queues files", { exact: true })
      .setInputFiles(file(name, `place,hour,minutes\n"${place}",10,5\n`));
}

test("a plan whose workers are killed is made all the same", async ({ app, page }) => {
  const before = await app.plan();
  await app.press("Interests");
  const stars = app.panel.getByRole("radiogroup", { name: "Museums", exact: true });
  await stall(page, () => stars.getByLabel("Not at all").check());
  await killWorkers(page);
  await expect.poll(() => app.plan()).not.toEqual(before);
});

test("added data outlives a killed worker, a second tab and full storage", async ({
  app,
  page,
  context,
}) => {
  const other = await new Publisher(await context.newPage()).open(page.url());
  const [add, addElsewhere] = [await openQueues(app), await openQueues(other)];
  await stall(page, () => add("first.csv"));
  await addElsewhere("second.csv");
  await expect(other.panel.getByRole("alert")).toContainText("another tab", { ignoreCase: true });
  await killWorkers(page);
  await expect(app.panel.getByRole("alert")).toContainText("worker stopped");
  await app.press("Try again");
  await other.press("Try again");
  const both = [2, "first.csv", "second.csv"];
  await expect.poll(() => corrections(page)).toEqual(both);

  await fillStorage(other.page);
  await addElsewhere("third.csv");
  await expect(other.panel.getByRole("alert")).toContainText("could not store it");
  expect(await corrections(page)).toEqual(both);

  const newer = await corrections(page, 99);
  await add("fourth.csv");
  await expect(app.panel.getByRole("alert").first()).toContainText("newer Flaneur");
  expect(await corrections(page)).toEqual(newer);
});

test("the Lab tells of a killed worker, and keeps its data set", async ({ page, host }) => {
  await page.goto(`${host.origin}/flaneur/#lab`);
  await press(page, "Try simulated visitors");
  const heading = page.getByRole("heading", { name: "Simulated visitors to Monaco" });
  await expect(heading).toBeVisible();
  await stall(page, () => press(page, "Table of trips"));
  await killWorkers(page);
  await expect(page.getByRole("alert").first()).toContainText("worker stopped");
  const [table] = await Promise.all([page.waitForEvent("download"), press(page, "Table of trips")]);
  expect(readFileSync(await table.path(), "utf8").split("\n").length).toBeGreaterThan(100);
  await expect(heading).toBeVisible();
});

test("the classroom sets its stage again after its worker is killed", async ({ page, host }) => {
  await page.goto(`${host.origin}/flaneur/#classroom`);
  await expect(page).toHaveURL(/#classroom=/);
  const link = page.url();
  await page.evaluate(() => history.replaceState(null, "", "#classroom"));
  await killWorkers(page);
  await expect(page).toHaveURL(link);
});

test("lessons from two tabs add up, and a backup holds what full storage could not", async ({
  app,
  page,
  context,
}) => {
  const asleep = await context.newPage();
  await asleep.addInitScript(() => {
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set: () => undefined });
  });
  const other = await new Publisher(asleep).open(page.url());
  const names = await app.names();
  const rate = async (tab: Publisher, name: string) => {
    await tab.showPlace(name);
    await tab.rate("Your rating", "5 stars");
    await tab.close();
  };
  const learned = (profile: { lessons: { about: string }[] }) =>
    profile.lessons.map(({ about }) => about).sort();
  const stored = async () => learned(JSON.parse((await local(page))[`${PREFIX}:profile:Me`]).data);
  await rate(app, names[0]);
  await rate(other, names[1]);
  await expect.poll(stored).toEqual(names.slice(0, 2).sort());

  await fillStorage(page);
  await rate(app, names[2]);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  expect(await stored()).toEqual(names.slice(0, 2).sort());
  await app.press(/trips and cities/);
  const { trips } = JSON.parse(await app.download("Download backup")).data;
  expect(trips.flatMap((trip: { profile: never }) => learned(trip.profile))).toContain(names[2]);
});

test("a study is shown though storage is full, and a newer one is left alone", async ({
  page,
  host,
}) => {
  const newer = sample("study-1.json").replace(/"version": ?1/, '"version":99');
  await page.goto(`${host.origin}/flaneur/icon.svg`);
  await page.evaluate(
    ([key, text]) => localStorage.setItem(key, text),
    [`${PREFIX}:study:x`, newer],
  );
  await page.goto(`${host.origin}/flaneur/#lab/studies`);
  await expect(page.getByRole("alert")).toContainText("newer Flaneur");
  await fillStorage(page);
  await page.getByLabel("Study files").setInputFiles(file("study.json", sample("study-1.json")));
  await expect(page.getByRole("heading", { name: "Days" })).toBeVisible();
  await expect(page.getByText("storage is full")).toBeVisible();
  expect((await local(page))[`${PREFIX}:study:x`]).toBe(newer);
});

test("a participant's newer record is left alone", async ({ page, host }) => {
  await page.goto(`${host.origin}/flaneur/#study=${sample("study-link-1.txt").trim()}`);
  await press(page, "I agree to take part");
  const [[key, text]] = Object.entries(await local(page));
  const newer = text.replace('"version":1', '"version":99');
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, newer]);
  await page.reload();
  await press(page, "I agree to take part");
  await expect.poll(async () => Object.keys(await local(page)).length).toBe(2);
  expect((await local(page))[key]).toBe(newer);
});
