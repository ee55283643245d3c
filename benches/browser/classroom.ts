/**
 * Times the Classroom in Chromium at 1280 by 720, on 200 random places. It needs `make site`.
 *
 *     node benches/browser/classroom.ts [iterations]
 */

import { type Page, chromium } from "@playwright/test";
import { launchOptions, serveSite } from "../../tests/browser/support/site.ts";

const SOLVERS = ["Large neighbourhood search", "Monte Carlo tree search", "Ant colony"];
const ITERATIONS = process.argv[2] ?? "100000";

/** Over three seconds: the frames drawn each second, and those that showed a new step. */
const COUNT_FRAMES = `new Promise((done) => {
  let [frames, steps, last, began] = [0, 0, "", performance.now()];
  const count = (now) => {
    const text = document.querySelector(".stage").textContent;
    [frames, steps, last] = [frames + 1, steps + (text !== last), text];
    if (now - began < 3000) requestAnimationFrame(count);
    else done([frames, steps].map((n) => Math.round((1000 * n) / (now - began))));
  };
  requestAnimationFrame(count);
})`;

/** The milliseconds from each of 300 presses of a clicker to the changed page. */
const TIME_STEPS_BACK = `(async () => {
  const times = [];
  while (times.length < 300) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    await new Promise((done) => {
      const observer = new MutationObserver(() => done(observer.disconnect()));
      const changes = { subtree: true, childList: true, attributes: true, characterData: true };
      observer.observe(document.querySelector("main"), changes);
      dispatchEvent(new KeyboardEvent("keydown", { key: "PageUp" }));
    });
    times.push(performance.now() - began);
  }
  return times.sort((a, b) => a - b);
})()`;

const WATCH_MEMORY = `{
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...values) => {
    const instance = await instantiate(...values);
    self.memory = instance.exports.memory;
    return instance;
  };
}`;

async function measure(page: Page, url: string, solver: string): Promise<string[]> {
  const press = (name: string): Promise<void> => page.getByRole("button", { name }).click();
  await page.goto(`${url}#classroom`);
  await page.getByLabel("Problem").selectOption({ label: "Random places" });
  await page.getByRole("radio", { name: "Edit" }).check();
  await page.getByLabel("Places", { exact: true }).fill("200");
  await page.getByRole("radio", { name: "Watch" }).check();
  await page.getByLabel("Solver").selectOption({ label: solver });
  await page.getByText("Settings").click();
  await page.getByLabel("Iterations").fill(ITERATIONS);
  await page.getByLabel("Iterations").blur();
  await page.getByText(`0 / ${ITERATIONS}`).waitFor();
  await press("To the end");
  await page.getByText(`${ITERATIONS} / ${ITERATIONS}`).waitFor({ timeout: 900_000 });
  const times = await page.evaluate<number[]>(TIME_STEPS_BACK);
  await page.getByLabel("Speed").selectOption({ label: "60 steps/s" });
  await press("Play");
  const [frames, steps] = await page.evaluate<number[]>(COUNT_FRAMES);
  const bytes = await page.workers()[0]?.evaluate<number>("memory.buffer.byteLength");
  const back = [times[times.length >> 1], times.at(-1)].map((time) => `${time?.toFixed(1)} ms`);
  return [solver, `${frames}`, `${steps}`, ...back, `${((bytes ?? NaN) / 1e6).toFixed(0)} MB`];
}

const [site, browser] = await Promise.all([serveSite(), chromium.launch(launchOptions)]);
console.log(`After ${ITERATIONS} iterations\n`);
console.log("| Solver | Frames/s | New steps/s | Step back, median | Worst | Memory |");
console.log("|---|---|---|---|---|---|");
for (const solver of SOLVERS) {
  const viewport = { width: 1280, height: 720 };
  const page = await browser.newPage({ viewport, serviceWorkers: "block" });
  await page.context().route(/worker.*\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: WATCH_MEMORY + (await response.text()) });
  });
  console.log(`| ${(await measure(page, site.url, solver)).join(" | ")} |`);
  await page.close();
}
await browser.close();
site.close();
