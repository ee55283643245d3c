import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "./support/app.ts";
import { TOWN, test } from "./support/host.ts";

test("pasted names become a walk in one step, and the rest is pinned by hand", async ({ app }) => {
  await app.go("Bring a list");
  await app.panel
    .getByLabel(/paste names/)
    .fill("Musée océanographique\nFort Antoine\nAunt's roof");
  await app.press("Turn my list into a walk");
  await app.shows("My list");
  expect(await app.names()).toHaveLength(2);
  await app.press(/^Aunt's roof/);
  await app.page.getByRole("application", { name: "Map" }).click({ position: { x: 1040, y: 300 } });
  await expect(app.panel.getByRole("status")).toHaveText("3 places on the map · 1 of them new");
  await app.press("Turn my list into a walk", app.panel.getByRole("region", { name: "My list" }));
  expect(await app.names()).toContain("Aunt's roof");
});

test("corrections and pins outlast a new map and the same list again", async ({ app }) => {
  const list = "name;minutes\nSalt Museum;35\nThe old wharf;20\n";
  await app.addTown();
  await app.go("Bring a list");
  await app.give("List file", "mine.csv", list);
  await app.press(/^The old wharf/);
  await app.search("Rua do Mar");
  await app.give("List file", "mine.csv", list);
  await app.give("List file", "mine (1).csv", list);
  await expect(app.panel.getByRole("status")).toHaveText(["2 places on the map · 1 of them new"]);
  await app.addTown(TOWN.replace("2024-03", "2026-06"));
  await app.open(app.page.url());
  await expect(app.page.locator(".credit")).toContainText("1 Jun 2026");
  await app.showPlace("Salt Museum");
  await expect(app.panel).toContainText("35 min");
  await app.close();
  await app.press("Find a place");
  await app.panel.getByRole("searchbox").fill("old wharf");
  await expect(app.panel.getByRole("list", { name: "Results" }).getByRole("button")).toHaveCount(1);
});

test("a list with no city plans on estimates, and says so", async ({ app }) => {
  const rides = ["Big Dipper,51.400,-0.510", "Log Flume,51.402,-0.512", "Carousel,51.401,-0.515"];
  await app.go("Bring a list");
  await app.give("List file", "Fun Park.csv", ["name,lat,lon", ...rides].join("\n"));
  await app.shows("Fun Park");
  expect((await app.names()).sort()).toEqual(["Big Dipper", "Carousel", "Log Flume"]);
  await app.open(app.page.url());
  await expect(app.page.locator(".credit")).toContainText("distances are estimates");
});

test("a file that is no list is refused by its cause", async ({ app }) => {
  await app.go("Bring a list");
  await app.give("List file", "guide.pdf", "%PDF-1.7");
  await expect(app.panel.getByRole("alert")).toContainText("not a list of places");
});

test("lists stored by version 1 open, and a newer version's are left alone", async ({ app }) => {
  const sample = readFileSync(join(import.meta.dirname, "../samples/corrections-v1.json"), "utf8");
  const plant = async (corrections: object) => {
    const done = (request: IDBRequest) =>
      new Promise<never>((resolve) => (request.onsuccess = () => resolve(request.result as never)));
    const database: IDBDatabase = await done(indexedDB.open("flaneur:/flaneur/"));
    const writing = database.transaction(["cityFiles", "corrections"], "readwrite");
    const base = await done(writing.objectStore("cityFiles").get("own-vila-imaginaria"));
    await done(
      writing.objectStore("corrections").put({ ...corrections, base }, "own-vila-imaginaria"),
    );
  };
  await app.addTown();
  await app.page.evaluate(plant, JSON.parse(sample));
  await app.go("Bring a list");
  await expect(app.panel.getByRole("status")).toHaveText("2 places on the map · 1 of them new");
  await app.page.evaluate(plant, { version: 3 });
  await app.give("List file", "more.txt", "Little Zoo");
  await expect(app.panel.getByRole("alert")).toContainText("saved by a newer Flaneur");
});
