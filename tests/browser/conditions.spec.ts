import { PHONE, expect } from "./support/app.ts";
import { test } from "./support/host.ts";

test.use(PHONE);

const SUNDAY = Date.parse("2027-05-08T22:00:00Z") / 1000;

test("a forecast brings rain into the plan, with its credit", async ({ app, page, host }) => {
  const time = Array.from({ length: 48 }, (_, hour) => SUNDAY + 3600 * hour);
  const precipitation = time.map((_, hour) => (hour > 10 && hour <= 13 ? 2 : 0));
  host.services.set("meteo", (response) =>
    response.end(JSON.stringify({ hourly: { time, precipitation } })),
  );
  await page.route("https://api.open-meteo.com/**", async (route) => {
    const response = await route.fetch({
      url: `${host.origin}/meteo/${new URL(route.request().url()).search}`,
    });
    await route.fulfill({ response, headers: { "Access-Control-Allow-Origin": "*" } });
  });
  await app.press("Wishes");
  await app.unfold("Weather");
  await app.press("Get the forecast");
  await expect(app.panel.getByLabel("Until")).toHaveValue("13:00");
  expect(host.asked.at(-1)?.url.searchParams.get("latitude")).toMatch(/^43\.7\d$/);
  await app.settled();
  await app.close();
  await expect(page.getByText("Rain 10:00–13:00")).toBeVisible();
  await expect(page.getByRole("link", { name: /Open-Meteo/ })).toBeVisible();
  await expect(page.getByText("Indoors while it rains.").first()).toBeAttached();
});

test("chances and pleasant ways show in the itinerary", async ({ app, page }) => {
  await app.press("Wishes");
  await app.unfold("Pleasant ways");
  await app.choose("Streets to walk", "Quiet");
  await app.unfold("Keeping to time");
  await app.panel.getByLabel("Show my chances").check();
  await app.panel.getByLabel("90%").check();
  await app.settled();
  await app.close();
  await expect(page.getByText(/^(9\d|100)% chance of finishing on time/)).toBeAttached();
  await expect(page.getByText(/^A quieter way/).first()).toBeAttached();
});

test("a tired traveller finishes earlier, and can undo that", async ({ app }) => {
  const before = await app.plan();
  await app.press("Follow this day");
  await app.press("I'm tired");
  await expect(app.page.locator(".terminus.end time")).toHaveText(/^1[34]:/);
  await app.press("Undo these changes");
  expect(await app.plan()).toEqual(before);
});

test("queues are added, refused when broken, kept and removed", async ({ app, page }) => {
  const [place] = await app.names();
  await app.go("Timetables and data");
  const fold = await app.unfold("Queues");
  await app.give("Queues files", "waits.csv", `place,hour,minutes\n"${place}",10,soon\n`);
  await expect(app.panel.getByRole("alert")).toContainText("waits.csv: line 2");
  await app.give(
    "Queues files",
    "waits.csv",
    `Place;Hour;Wait\n"${place}";10;5\n"${place}";15;45\n`,
  );
  await expect(fold).toContainText("Places with queues: 1.");

  await page.reload();
  await app.settled();
  await app.showPlace(place);
  await expect(app.panel.getByRole("img", { name: "Queue by the hour" })).toBeVisible();
  await expect(app.panel).toContainText(/Usually 5 minutes at \d\d:00, and 45 minutes at/);

  await app.go("Timetables and data");
  await app.press("Remove", await app.unfold("Queues"));
  await app.close();
  await app.showPlace(place);
  await expect(app.panel.getByRole("img", { name: "Queue by the hour" })).toBeHidden();
});
