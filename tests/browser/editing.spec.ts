import { expect, test } from "./support/app.ts";

test("a removal leaves the rest standing, and is undone and redone", async ({ app, page }) => {
  const [names, plan] = [await app.names(), await app.plan()];
  await app.stops().nth(3).getByRole("button").click();
  await app.press("Remove");
  const after = await app.names();
  expect(after.filter((name) => names.includes(name))).toEqual(names.toSpliced(3, 1));
  await page.keyboard.press("Control+z");
  await expect.poll(() => app.plan()).toEqual(plan);
  await app.press("Redo");
  expect(await app.names()).toEqual(after);
});

test("stops are reordered by keyboard and by dragging", async ({ app, page }) => {
  const [a, b, c, ...rest] = await app.names();
  await app.press("Edit stops");
  const handle = (name: string) => app.button(`Move ${name}, with the up and down arrows`);
  await handle(a).press("ArrowDown");
  await expect.poll(() => app.names()).toEqual([b, a, c, ...rest]);
  await expect(handle(a)).toBeFocused();

  // Dragging is loaded on demand, and the list is read while a copy of the row follows the pointer.
  const third = app.stops().and(page.locator(":not(.sortable-drag)")).nth(2);
  await expect(async () => {
    await page.mouse.up();
    await handle(b).hover();
    await page.mouse.down();
    await expect(page.locator(".sortable-chosen")).toBeAttached({ timeout: 1000 });
  }).toPass();
  const { x, y, height } = (await third.boundingBox())!;
  await expect(async () => {
    await page.mouse.move(x + 300, y + 10);
    await page.mouse.move(x + 300, y + height - 6, { steps: 4 });
    await expect(third).toContainText(b, { timeout: 1000 });
  }).toPass();
  await page.mouse.up();
  await app.settled();
  await expect(app.stops().locator(".dot").nth(2)).toHaveText("3");
  expect(await app.names()).toEqual([a, c, b, ...rest]);
});

test("a locked stop outlives a change of interests", async ({ app }) => {
  const park = app
    .stops()
    .filter({ hasText: /(Garden|Park) ·/ })
    .first();
  const name = (await park.locator(".name").textContent())!;
  await app.press("Edit stops");
  await app.press(`Lock ${name}`);
  await app.press("Interests");
  await app.rate("Parks and gardens", "Not at all");
  await expect(
    app
      .stops()
      .filter({ hasText: /(Garden|Park) ·/ })
      .locator(".name"),
  ).toHaveText([name]);
});

test("a day is built step by step from suggestions", async ({ app }) => {
  await app.press("Add a stop");
  await app.press("Start from empty");
  await expect(app.stops()).toHaveCount(0);
  for (const count of [1, 2]) {
    await app.press(/^Add /, app.panel.getByRole("list", { name: "Suggestions" }));
    await expect(app.stops()).toHaveCount(count);
  }
  const chosen = await app.names();
  await app.press("Fill the rest");
  expect(await app.names()).toEqual(expect.arrayContaining(chosen));
  expect(await app.stops().count()).toBeGreaterThan(5);
});

test("the radius shows what is near a stop, and a stop is swapped", async ({ app, page }) => {
  const names = await app.names();
  await app.stops().nth(1).getByRole("button").click();
  await app.press("Nearby");
  await expect(page.locator("path.ring")).toBeAttached();
  await expect(app.panel.getByRole("listitem").first()).toContainText(/\d+ min/);
  await app.press("Back");
  await app.press("Swap");
  await app.press(/^Swap in /);
  const after = await app.names();
  expect(names).not.toContain(after[1]);
  expect(after).not.toContain(names[1]);
});

test("another trip really is another", async ({ app }) => {
  const before = await app.names();
  await app.press("Show me another");
  const fresh = (await app.names()).filter((name) => !before.includes(name));
  expect(fresh.length).toBeGreaterThanOrEqual(before.length / 3);
});

test("a place left out says why, and a remedy brings it in", async ({ app }) => {
  await app.press("Find a place");
  await app.press(/See why/);
  const reason = app.panel.locator(".callout", { hasText: "Not in your trip" });
  await expect(reason.getByRole("button").first()).toBeVisible();
  const name = await app.panel.getByRole("heading", { level: 2 }).textContent();
  await app.press(/./, reason);
  expect(await app.names()).toContain(name);
  await expect(app.page.getByText("cannot be followed")).toBeHidden();
});

test("when the dates change a booking keeps its own, and undo works", async ({ app, page }) => {
  await app.showPlace("Musée Océanographique");
  await app.unfold("I have a ticket");
  await app.fill("Ticket time", "14:30");
  await app.press("Save booking");
  const booked = app.stops().filter({ hasText: "Booked" });
  await expect(booked.locator("time")).toHaveText("14:30");
  await app.press("Dates");
  await app.fill("Date", "2027-05-12");
  await expect(booked).toHaveCount(0);
  await expect(page.locator(".callout", { hasText: "Left out" })).toContainText("9 May");
  await app.press("Undo");
  await expect(booked.locator("time")).toHaveText("14:30");
});

test("must-sees that clash are listed, and the rest is planned", async ({ app, page }) => {
  await app.press("Dates");
  await app.fill("From", "10:00");
  await app.fill("Until", "12:00");
  for (const sight of ["Musée Océanographique", "Palais princier"]) {
    await app.showPlace(sight);
    await app.press("Must-see");
  }
  const missed = page.locator(".callout", { hasText: "Left out" });
  await expect(missed).toHaveCount(1);
  await expect(app.stops().filter({ hasText: "Must-see" })).toHaveCount(1);
  await app.press(/^Finish .* later/, missed);
  await expect(app.stops().filter({ hasText: "Must-see" })).toHaveCount(2);
  await expect(missed).toHaveCount(0);
});

test("a hand-made order shows what it breaks, and can be mended", async ({ app, page }) => {
  await app.showPlace("Musée Océanographique");
  await app.unfold("I have a ticket");
  await app.fill("Ticket time", "10:00");
  await app.press("Save booking");
  await app.unfold("When and how long");
  for (let move = 0; move < 4; move++) await app.press("Later");
  const booked = app.stops().filter({ hasText: "Booked" });
  await expect(booked.locator(".fault")).toBeVisible();
  await app.press("Mend it");
  await expect(booked.locator("time")).toHaveText("10:00");
  await expect(page.locator(".fault")).toHaveCount(0);
});

test("three weeks are planned, and a day's tab leads to its list", async ({ app, page }) => {
  await app.press("Dates");
  await app.choose("Length", "21 days");
  await expect(app.days).toHaveCount(21);
  await app.press(/^Wed,? 12 May/, page.getByRole("navigation", { name: "Days" }));
  await expect(page.getByRole("heading", { name: /Wednesday,? 12 May/ })).toBeInViewport();
  await expect(page.locator(".pin.numbered.day-3")).toHaveCount(await app.stops(3).count());
});

test("an impossible wish names its cause and changes nothing", async ({ app, context, page }) => {
  const plan = await app.plan();
  await context.grantPermissions(["geolocation"]);
  await context.setGeolocation({ latitude: 48.85, longitude: 2.35 });
  await app.press("Start");
  await app.press("My position");
  await expect(page.getByRole("alert")).toContainText(/km/);
  expect(await app.plan()).toEqual(plan);
});

test("a tap on the map sets the start", async ({ app, page }) => {
  await app.press("Start");
  const { x, y } = (await page.locator(".pin.numbered").nth(4).boundingBox())!;
  await page.mouse.click(x + 14, y + 14);
  await expect(app.button(/Start at your pin/)).toBeVisible();
});

test("limits, a sequence and a budget shape the day", async ({ app, page }) => {
  await app.press("Wishes");
  const limits = await app.unfold("How many of each");
  await app.press("Add a limit");
  await app.fill("At most", "0", limits);
  await expect(app.stops().filter({ hasText: "Museum ·" })).toHaveCount(0);

  const order = await app.unfold("Order of the day");
  await app.choose("First", "Parks and gardens", order);
  await app.choose("Then", "Places of worship", order);
  await order.getByRole("switch", { name: "Nothing else" }).check();
  await expect(app.stops()).toHaveText([/(Garden|Park) ·/, /(Cathedral|Church|Chapel) ·/]);
  await order.getByRole("switch", { name: "Nothing else" }).uncheck();
  await app.settled();

  await app.fill("Km on foot a day", "3", await app.unfold("Money and distance"));
  const summary = await page.locator(".itinerary header [role=status]").textContent();
  expect(Number(/([\d.]+) km/.exec(summary!)![1])).toBeLessThanOrEqual(3);
});

test("quick changes end in the plan for the last of them", async ({ app, site, elsewhere }) => {
  await app.press("Interests");
  await app.panel
    .getByRole("radiogroup", { name: "Museums" })
    .getByRole("radio")
    .evaluateAll((stars: HTMLElement[]) => stars.reverse().forEach((star) => star.click()));
  await app.settled();
  const patient = await elsewhere(site.url);
  await patient.press("Interests");
  await patient.rate("Museums", "Not at all");
  expect(await app.plan()).toEqual(await patient.plan());
});

test("a plan that takes long can be cancelled", async ({ app, page }) => {
  await app.mapIsDrawn();
  const plan = await app.plan();
  // Workers that never answer stand for a very slow device.
  for (const worker of page.workers())
    await worker.evaluate(() => void (self.postMessage = () => {}));
  await app.button("Show me another").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await app.press("Cancel");
  expect(await app.plan()).toEqual(plan);
  await app.press("Show me another");
  expect(await app.plan()).not.toEqual(plan);
});
