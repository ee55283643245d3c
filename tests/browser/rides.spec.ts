import { strToU8, zipSync } from "fflate";
import { PHONE, expect } from "./support/app.ts";
import { test } from "./support/host.ts";

test.use(PHONE);

/** Simulated: a line across Monaco every five minutes, all through May 2027. */
function feed(lastStop = "c"): Uint8Array {
  const tables = {
    agency: "agency_name,agency_timezone\nSimulated Lines,Europe/Monaco",
    routes: "route_id,route_short_name,route_type,route_color\nr,X9,0,199FDA",
    stops:
      "stop_id,stop_name,stop_lat,stop_lon\na,Rock <b>,43.7310,7.4245\nb,Casino,43.7396,7.4268\nc,Larvotto,43.7445,7.4325",
    calendar_dates: "service_id,date,exception_type\nsunday,20270509,1",
    trips: "route_id,service_id,trip_id\nr,sunday,out\nr,sunday,back",
    stop_times: [
      "trip_id,arrival_time,departure_time,stop_id,stop_sequence",
      ...["a", "b", lastStop].map((stop, n) => `out,8:0${n}:00,8:0${n}:00,${stop},${n}`),
      ...["c", "b", "a"].map((stop, n) => `back,8:0${n}:00,8:0${n}:00,${stop},${n}`),
    ].join("\n"),
    frequencies:
      "trip_id,start_time,end_time,headway_secs,exact_times\nout,8:00:00,20:00:00,300,1\nback,8:00:00,20:00:00,300,1",
  };
  const files = Object.entries(tables).map(([name, text]) => [`feed/${name}.txt`, strToU8(text)]);
  return zipSync(Object.fromEntries(files) as Record<string, Uint8Array>);
}

test("the built-in city rides by estimate, and by a dropped timetable", async ({ app, page }) => {
  await app.press("Wishes");
  await app.unfold("Getting around");
  await app.press("Public transport");
  await app.fill("Metres on foot at a time", "600");
  await app.close();
  const rides = page.locator(".ride-card");
  await expect(rides.first()).toContainText("Estimate");
  await expect(page.locator(".route.core.estimated").first()).toBeAttached();

  await app.go("Timetables and data");
  await app.unfold("Timetables");
  await app.give("Timetables files", "broken.zip", feed("nowhere"));
  await expect(app.panel.getByRole("alert")).toContainText("broken.zip: stop_times.txt: line 4");
  await app.close();
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "feed.zip"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, Array.from(feed()));
  await expect(app.panel.getByText(/timetable of Simulated Lines runs from/)).toBeVisible();
  await app.settled();
  await app.close();
  await app.press("Show me another");
  await expect(rides.first()).toContainText(/X9.*\d\d:\d\d.*\d\d:\d\d/);
  await expect(rides.filter({ hasText: "Rock <b>" }).first()).toBeVisible();
  await expect(rides.getByText("Estimate")).toHaveCount(0);
  await expect(page.locator(".pin.line").first()).toHaveText("X9");
});

test("of a vehicle's tracks, only the speeds are kept", async ({ app }) => {
  const fixes = Array.from({ length: 30 }, (_, n) => {
    return `7,2027-05-02 10:${String(n).padStart(2, "0")}:00,${43.73 + (n % 2) * 0.0015},7.42`;
  });
  await app.go("Timetables and data");
  const fold = await app.unfold("Traffic");
  await app.give("Traffic files", "taxis.csv", ["taxi_id,time,lat,lon", ...fixes].join("\n"));
  await expect(fold).toContainText("Traffic is known for 2 of the week's 168 hours");
  await expect(fold.locator("summary")).toContainText("Speeds from taxis.csv");
});
