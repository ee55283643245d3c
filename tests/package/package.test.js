// The package as a user gets it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

const root = join(import.meta.dirname, "../..");
const home = mkdtempSync(join(tmpdir(), "flaneur-package-"));
const run = (command, ...words) => execFileSync(command, words, { cwd: home, encoding: "utf8" });
after(() => rmSync(home, { recursive: true }));

writeFileSync(join(home, "package.json"), '{"type": "module"}');
const archive = run("npm", "pack", "--silent", join(root, "pkg")).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", `./${archive}`);
writeFileSync(join(home, "user.js"), 'export * from "flaneur"; export { default } from "flaneur";');
const flaneur = await import(pathToFileURL(join(home, "user.js")));
await flaneur.default();

const monaco = readFileSync(join(root, "www/public/cities/monaco.flaneur"));
const request = { days: [{ date: "2027-05-11", from: "09:00", until: "18:00" }], seed: 1 };

// From (0, 0) to (10, 0) within 12. The two near points cost 10.5; the rich one alone costs 41.
const instance = "12 1\n0 0 0\n10 0 0\n3 1 5\n7 1 7\n5 20 100\n";

test("an instance is solved", () => {
  const { score, routes } = flaneur.solveInstance(instance, { effort: 200, seed: 1 });
  assert.equal(score, 12);
  assert.equal(routes[0].length, 2);
});

test("bad input throws its cause", () => {
  assert.throws(() => flaneur.solveInstance("12 1\n0 0 0\n10 x 0\n"), /line 3/);
  assert.throws(() => flaneur.solveInstance(instance, { efort: 1 }), /efort/);
  assert.throws(() => new flaneur.CityPlanner(monaco.subarray(0, 5000)), /cut|damaged/);
  assert.throws(() => new flaneur.CityPlanner(monaco).plan({ ...request, mustsee: [] }), /mustsee/);
});

test("a trip is planned, edited and exported", () => {
  const planner = new flaneur.CityPlanner(monaco);
  const trip = planner.planTrip(request);
  assert.deepEqual(trip.itinerary, planner.plan(request));
  const [first, second] = trip.itinerary.days[0].stops;
  const edited = planner.edit(trip, { type: "remove", stop: first.key });
  assert.ok(edited.itinerary.days[0].stops.every(({ id }) => id !== first.id));
  assert.ok(flaneur.exportTrip(edited, "text").text.includes(second.name));
  assert.deepEqual(flaneur.readTrip(flaneur.writeTrip(edited)), edited);
});

test("searches run apart, in any order, give the plan of one call", () => {
  const planner = new flaneur.CityPlanner(monaco);
  const trip = planner.planTrip(request);
  const [problem, count] = planner.begin(trip, { type: "wishes", request, profile: trip.profile });
  const tours = [];
  for (let index = count - 1; index >= 0; index--) tours[index] = flaneur.search(problem, index);
  assert.deepEqual(planner.finish(tours).trip.itinerary, trip.itinerary);
});

test("the types accept right calls and refuse wrong ones", () => {
  const source = `
    import init, { CityPlanner, solveInstance } from "flaneur";
    await init();
    export const score: number = solveInstance("", { seconds: 1 }).score;
    const planner = new CityPlanner(new Uint8Array());
    export const name: string = planner.plan(${JSON.stringify(request)}).days[0].stops[0].name;
    // @ts-expect-error
    planner.plan({ days: 3 });`;
  writeFileSync(join(home, "typed.ts"), source);
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "esnext"];
  assert.equal(run(join(root, "node_modules/.bin/tsc"), ...options, "typed.ts"), "");
});

test("points are clustered and sequences mined, and bad points are refused", () => {
  const points = Float64Array.of(0, 0, 10, 0, 20, 0, 900, 0);
  const labels = (options, owners) => [...flaneur.clusterPoints(points, options, owners)];
  assert.deepEqual(labels({ method: "mean-shift" }), [0, 0, 0, 1]);
  assert.deepEqual(labels({ method: "dbscan", least: 3 }), [0, 0, 0, -1]);
  assert.deepEqual(labels({ method: "p-dbscan", least: 3 }, [7, 7, 4e9, 7]), [-1, -1, -1, -1]);
  assert.throws(() => flaneur.clusterPoints([0, NaN], { method: "dbscan" }), /finite/);
  const found = flaneur.frequentPatterns(
    [
      [1, 2, 3],
      [1, 3],
    ],
    2,
    3,
    10,
  );
  assert.deepEqual(found, [{ items: [1, 3], support: 2 }]);
});
