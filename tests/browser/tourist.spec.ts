import { App, PHONE, expect, test } from "./support/app.ts";

test.use({ ...PHONE, timezoneId: "America/Los_Angeles", permissions: ["geolocation"] });

test("two days with a pram: planned on Wi-Fi, lived in flight mode", async ({
  app,
  context,
  site,
}) => {
  await app.readyOffline();

  await test.step("the evening before", async () => {
    await app.press("Dates");
    await app.choose("Length", "2 days");
    const monday = await app.unfold("Monday");
    await app.fill("Until", "17:00", monday);
    await app.press(/^Finish/, monday);
    await app.search("station");
    await app.close();
    await app.press("Start");
    await app.search("Hôtel de Paris");

    await app.press("Interests");
    await app.rate("Viewpoints", "5 stars");
    await app.rate("Food and drink", "5 stars");
    await app.close();
    await app.press("Wishes");
    await app.panel.getByLabel("No stairs").check();
    await app.settled();
    await app.unfold("Meals and rests");
    await app.press("Add Lunch");
    await app.close();

    for (const sight of ["Jardin Japonais", "Cathédrale"]) {
      await app.showPlace(sight);
      await app.press("Must-see");
      await app.close();
    }
    await app.showPlace("Musée Océanographique");
    await app.unfold("I have a ticket");
    await app.choose("Ticket date", "Sun 9 May");
    await app.fill("Ticket time", "14:30");
    await app.press("Save booking");
    await app.close();

    await expect(app.stops().filter({ hasText: "Must-see" })).toHaveCount(2);
    await expect(app.stops(0).filter({ hasText: "Booked" }).locator("time")).toHaveText("14:30");
    for (const day of [0, 1]) {
      await expect(app.stops(day).filter({ hasText: "Meal ·" })).toHaveCount(1);
      expect(await app.stops(day).count()).toBeGreaterThanOrEqual(6);
    }
    await expect(app.page.locator(".walk", { hasText: /\d+ steps/ })).toHaveCount(0);
    const finish = await app.page.locator(".terminus.end time").last().textContent();
    expect(finish! <= "17:00").toBe(true);
  });

  const plan = await app.plan();
  await app.page.close();
  site.isDown = true;
  await context.setOffline(true);
  await context.clock.setFixedTime("2027-05-09T07:00:00Z");
  const day = await new App(await context.newPage()).open(site.url);
  const today = day.page.getByRole("region", { name: "Today" });

  await test.step("a cold start in the morning", async () => {
    expect(await day.plan()).toEqual(plan);
    await day.mapIsDrawn();
    const [first, second] = await day.names(0);
    await expect(today).toContainText(`Next: ${first}`);
    await context.clock.setFixedTime("2027-05-09T07:30:00Z");
    await day.press("Done");
    await expect(today).toContainText(`Next: ${second}`);
    await day.press("Skip");
    expect(await day.names(0)).not.toContain(second);
    await day.press("Running late");
    await day.press("40 min late");
  });

  await test.step("rain at noon", async () => {
    const before = await day.plan();
    await context.clock.setFixedTime("2027-05-09T10:00:00Z");
    await context.setGeolocation({ latitude: 43.7325, longitude: 7.419 });
    await day.press("It's raining");
    await expect(today).toContainText("Today, 12:00");
    await expect(day.button("It's raining")).toHaveAttribute("aria-pressed", "true");
    await expect(today.getByRole("status")).toContainText("What changed");
    const ahead = await day
      .stops(0)
      .and(day.page.locator(":not(.done)"))
      .locator("time")
      .allTextContents();
    expect(ahead[0] >= "12:00").toBe(true);
    await expect(day.stops(0).filter({ hasText: "Booked" }).locator("time")).toHaveText("14:30");
    await day.press("Undo these changes");
    expect(await day.plan()).toEqual(before);
  });
});
