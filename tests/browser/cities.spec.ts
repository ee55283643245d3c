import type { ServerResponse } from "node:http";
import { EVE, expect } from "./support/app.ts";
import { type Host, type Publisher, TOWN, test } from "./support/host.ts";

const NAME = "Vila Imaginária";

/** One street and one museum, as Overpass gives them. */
const reply = (museum: string, extra = {}) =>
  JSON.stringify({
    osm3s: { timestamp_osm_base: "2027-04-30T10:00:00Z" },
    elements: [
      { type: "node", id: 1, lat: 38.7, lon: -9.2 },
      { type: "node", id: 2, lat: 38.7, lon: -9.195 },
      {
        ...{ type: "node", id: 3, lat: 38.7001, lon: -9.197 },
        tags: { tourism: "museum", name: museum, wikidata: "Q900001", opening_hours: "24/7" },
      },
      { type: "way", id: 4, nodes: [1, 2], tags: { highway: "residential", name: "Rua do Mar" } },
    ],
    ...extra,
  });

const photon = JSON.stringify({
  features: [
    {
      geometry: { coordinates: [-9.197, 38.7] },
      properties: { name: "Marim", country: "Portugal" },
    },
  ],
});

const asked = (host: Host, service: string) =>
  host.asked.filter(({ url }) => url.pathname.startsWith(`/${service}`));

async function useMocks(app: Publisher, host: Host) {
  host.services.set("photon", (response) => response.end(photon));
  host.services.set("overpass", (response) => response.end(reply("Net Museum")));
  await app.go("Add a city");
  const servers = await app.unfold("Servers");
  for (const name of ["Photon", "Overpass", "Tiles", "Wikidata", "Wikipedia", "Wikivoyage"]) {
    const path = name === "Tiles" ? "tiles/{z}/{x}/{y}.png" : name.toLowerCase();
    await servers.getByLabel(name).fill(`${host.origin}/${path}`);
    await servers.getByLabel(name).blur();
  }
}

async function findMarim(app: Publisher, host: Host) {
  await app.panel.getByRole("searchbox").fill("Marim");
  expect(asked(host, "photon")).toEqual([]);
  await app.press("Search");
  await app.press(/^Marim/);
}

test("a first visit leaves the importers alone, and after one use they work offline", async ({
  app,
  host,
  context,
}) => {
  await app.readyOffline();
  const { later } = await (await context.request.get(`${host.origin}/flaneur/files.json`)).json();
  const fetched = () =>
    new Set(host.asked.map(({ url }) => url.pathname.slice("/flaneur/".length)));
  expect(later.filter((name: string) => fetched().has(name))).toEqual([]);
  await app.go("Add a city");
  const cached = async () => (await (await caches.open("flaneur:/flaneur/:later")).keys()).length;
  await expect.poll(() => app.page.evaluate(cached)).toBe(later.length);
  host.isDown = true;
  await app.open(app.page.url());
  await app.addTown();
  await app.shows(NAME);
  expect(await app.names()).toContain("Salt Museum");
  await app.go("Publish");
  expect((await app.save("Download the site")).length).toBeGreaterThan(1e6);
});

test("a dropped map is ranked, refreshed, removed and brought back", async ({ app, page }) => {
  await page.evaluate((town) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([town], "town.osm"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, TOWN);
  await app.shows(NAME);
  await app.go("Your cities");
  const rows = app.panel.getByRole("listitem");
  await expect(app.panel.getByRole("meter")).toHaveCount(2);
  await expect(rows).toHaveText([/^Monaco/, /^Vila Imaginária\d+ kB · map of 1 Mar 2024/]);
  await app.give(`Refresh ${NAME} from a newer file`, "cut.osm", TOWN.slice(0, 4000));
  await expect(app.panel.getByRole("alert")).toContainText("stays as it was");
  await app.give(
    `Refresh ${NAME} from a newer file`,
    "new.osm",
    TOWN.replace("2024-03", "2026-06"),
  );
  await expect(rows.last()).toContainText("1 Jun 2026");
  await app.press(`Remove ${NAME}`);
  await expect(rows).toHaveCount(1);
  await app.press("Undo", page.locator(".notices"));
  await expect(rows).toHaveCount(2);
});

test("a file is cut to a box", async ({ app }) => {
  await app.go("Add a city");
  await app.panel.getByLabel("Cut it to a box first").check();
  await app.give("Map file", "town.osm", TOWN);
  await app.fill("Name of the city", "West <b>end</b>");
  const box = { West: "-9.2003", South: "38.699", East: "-9.196", North: "38.704" };
  for (const [side, degrees] of Object.entries(box)) await app.fill(side, degrees);
  await app.press("Cut and add");
  await app.shows("West <b>end</b>");
  expect(await app.names()).not.toContain("Little Zoo");
});

test("a city is found by name, and every failure of Overpass leaves it whole", async ({
  app,
  host,
}) => {
  await useMocks(app, host);
  await findMarim(app, host);
  expect(asked(host, "overpass")).toEqual([]);
  await app.press("Download");
  await app.shows("Marim");
  const [query] = asked(host, "overpass");
  expect(new URLSearchParams(query.body).get("data")).toContain("[bbox:38.67");
  expect(query.referer).toContain(host.origin);

  await app.go("Your cities");
  const remark = { remark: "runtime error: Query timed out" };
  const failures: [RegExp, (response: ServerResponse) => unknown][] = [
    [/Query timed out/, (response) => response.end(reply("Half a museum", remark))],
    [/too busy/, (response) => response.writeHead(504).end("<html>")],
    [/did not answer/, (response) => response.destroy()],
    [/broke off/, (response) => response.write("{", () => response.destroy())],
    [/too many requests/, (response) => response.writeHead(429).end("<html>")],
  ];
  for (const [message, answer] of failures) {
    host.services.set("overpass", answer);
    await app.press("Refresh Marim");
    await expect(app.panel.getByRole("alert")).toContainText(message);
  }
  const before = asked(host, "overpass").length;
  await app.button("Try again").click();
  await expect(app.page.getByText("Waiting 30 s")).toBeVisible();
  await app.press("Cancel");
  expect(asked(host, "overpass")).toHaveLength(before);

  await app.page.clock.setFixedTime(Date.parse(EVE) + 31_000);
  host.services.set("overpass", () => "never answers");
  await app.button("Refresh Marim").click();
  await app.press("Cancel");
  await app.open(app.page.url());
  await app.showPlace("Net Museum");

  host.services.set("overpass", (response) => response.end(reply("Rope Museum")));
  await app.go("Your cities");
  await app.press("Refresh Marim");
  await app.close();
  await app.showPlace("Rope Museum");
});

test("a box is chosen on a map, and descriptions come with their credit", async ({ app, host }) => {
  await useMocks(app, host);
  const entities = { Q900001: { sitelinks: { enwiki: { title: "Net Museum" } } } };
  const pages = [{ title: "Net Museum", extract: "A museum of fishing nets." }];
  const busyOnce = [429];
  host.services.set("wikidata", (response) =>
    response
      .writeHead(busyOnce.pop() ?? 200, { "Retry-After": 1 })
      .end(JSON.stringify({ entities })),
  );
  host.services.set("wikipedia", (response) => response.end(JSON.stringify({ query: { pages } })));
  host.services.set("wikivoyage", (response) => response.end('{"error":{"code":"missingtitle"}}'));
  await findMarim(app, host);
  expect(asked(host, "tiles")).toEqual([]);
  await app.press("Adjust the box on a map");
  const west = app.panel.getByLabel("West");
  const wide = await west.inputValue();
  await app.panel.getByRole("button", { name: "Zoom in" }).click();
  await expect(west).not.toHaveValue(wide);
  expect(asked(host, "tiles")).not.toEqual([]);
  const zoomed = await west.inputValue();
  await app.panel.getByLabel("Add fame and descriptions").check();
  await app.press("Download");
  await app.shows("Marim");
  expect(asked(host, "overpass")[0].body).toContain(zoomed);
  await expect(app.page.locator(".credit")).toContainText("Wikipedia and Wikivoyage (CC BY-SA)");
  await app.showPlace("Net Museum");
  await expect(app.panel).toContainText("A museum of fishing nets.");
});

test("the catalogue's costs change which city comes first", async ({ app, host, context }) => {
  const catalogue = "cities/catalogue.json";
  const { cities } = await (
    await context.request.get(`${host.origin}/flaneur/${catalogue}`)
  ).json();
  const costs = cities.map((city: object, rank: number) => ({
    ...city,
    dailyCost: [900, 60][rank],
  }));
  host.folders.set("flaneur", {
    [catalogue]: Buffer.from(JSON.stringify({ version: 1, cities: costs })),
  });
  await app.open(app.page.url());
  await app.go("Add a city");
  await app.press(/^Helsinki/);
  await app.go("Your cities");
  await app.fill("Euros a day", "70", await app.unfold("What else counts"));
  await expect(app.panel.getByRole("listitem")).toHaveText([
    /^Helsinki/,
    /^Monaco.*over your budget/,
  ]);
});
