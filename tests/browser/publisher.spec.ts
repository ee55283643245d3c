import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { expect } from "./support/app.ts";
import { Publisher, test } from "./support/host.ts";

const TITLE = 'Walks </title><script>alert("$&")</script>';

/** Forty rows as a spreadsheet in Portugal saves them. */
function corrections(museumMinutes: number) {
  const benches = Array.from(
    { length: 36 },
    (_, n) => `bench-${n};Bench ${n};38,7000${n % 9};-9,19${10 + 2 * n};;2;5`,
  );
  return [
    "\ufeffid;name;lat;lon;opening_hours;minutes;fame",
    `node/4;Museu do Sal;;;Mo-Su 09:00-18:00;${museumMinutes};90`,
    "mill;Tide Mill;-9,1954;38,7018;;;",
    "forge;Old Forge;38,7018;-9,1977;when the smith is in;;",
    "chapel;Lone Chapel;38,7080;-9,1960;;;",
    ...benches,
  ].join("\r\n");
}

async function publish(app: Publisher, title: string) {
  await app.go("Publish");
  await app.fill("Title", title);
  return unzipSync(await app.save("Download the site"));
}

test("the publisher's walk", async ({ app, host, context }) => {
  test.slow();
  await app.addTown();
  await app.go("Bring a list");
  await app.give("List file", "corrections.csv", corrections(35));
  const check = app.panel.getByRole("list", { name: "Rows to check" });
  await expect(check).toContainText(/Tide Millrow 3: .*swapped/);
  await expect(check).toContainText(/Old Forgerow 4: .*hours/);
  await expect(check).toContainText(/Lone Chapelrow 5: no footpath/);
  host.folders.set("town-walks", await publish(app, TITLE));

  const address = `${host.origin}/town-walks/`;
  const visitor = await new Publisher(await context.newPage()).open(address);
  await expect(visitor.page).toHaveTitle(TITLE);
  await visitor.shows("Vila Imaginária");
  await expect(visitor.page.locator(".credit")).toContainText("OpenStreetMap contributors");
  await visitor.readyOffline();
  const plan = await visitor.plan();

  // A second town on the same account.
  await app.close();
  await app.press(/trips and cities$/);
  await app.press(/^Helsinki/);
  host.folders.set("harbour", await publish(app, "Harbour"));
  const other = await new Publisher(await context.newPage()).open(`${host.origin}/harbour/`);
  await other.shows("Helsinki centre");
  await other.readyOffline();
  await other.page.close();

  host.isDown = true;
  await visitor.open(address);
  expect(await visitor.plan()).toEqual(plan);
  host.isDown = false;

  // The edit in May.
  await app.close();
  await app.press(/trips and cities$/);
  await app.press(/^Vila/, app.panel.getByRole("list", { name: "Cities" }));
  await app.go("Bring a list");
  await app.give("List file", "corrections.csv", corrections(55));
  host.folders.set("town-walks", await publish(app, "Walks in May"));
  await visitor.open(address);
  await visitor.button("Reload").click();
  await expect(visitor.page).toHaveTitle("Walks in May");
  await expect(async () => {
    await visitor.open(address);
    await visitor.showPlace("Museu do Sal");
    expect(await visitor.panel.textContent()).toContain("Usually 55 min");
  }).toPass();
  await visitor.close();
  expect(await visitor.plan()).toEqual(plan);
});

test("one HTML file plans, draws and imports from a disk", async ({ app, host, context }, info) => {
  await app.go("Publish");
  await app.fill("Title", TITLE);
  writeFileSync(info.outputPath("stick.html"), await app.save("Download one HTML file"));
  const plan = await app.plan();
  await app.page.close();
  host.isDown = true;

  const stick = new Publisher(await context.newPage());
  await stick.open(pathToFileURL(info.outputPath("stick.html")).href);
  await expect(stick.page).toHaveTitle(TITLE);
  expect(await stick.plan()).toEqual(plan);
  await stick.mapIsDrawn();
  expect(await stick.page.evaluate("carried.site")).toBe(`${host.origin}/flaneur/`);
  await stick.addTown();
  await stick.shows("Vila Imaginária");

  await stick.page.evaluate("location.hash = 'classroom'");
  await stick.page.getByRole("button", { name: "To the end" }).click();
  await expect(stick.page.locator(".sentence")).toContainText("ends with 60 points");
  await stick.page.getByRole("button", { name: "Share" }).click();
  await expect(stick.page.getByLabel("Link", { exact: true })).toHaveValue(
    /^http.*\/flaneur\/#classroom=/,
  );
});
