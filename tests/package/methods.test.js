// The methods and their evaluation, through the package's entry point.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, * as flaneur from "../../pkg/flaneur.js";

await init();

const monaco = readFileSync(new URL("../../www/public/cities/monaco.flaneur", import.meta.url));
const days = [{ date: "2027-05-11", from: "10:00", until: "14:00" }];
const visits = flaneur.VisitFiles.simulated(monaco, 80, 1).mine();

test("every method plans by its name", () => {
  const planner = new flaneur.CityPlanner(monaco);
  for (const { name } of flaneur.methods()) {
    const plan = planner.plan({ days, method: name });
    assert.ok(plan.days[0].stops.length > 0 && plan.notes[0].text.includes(name), name);
  }
  assert.throws(() => planner.plan({ days, method: "oracle" }), /no method called/);
});

test("a planner learns from the visits that it is given", () => {
  const planner = new flaneur.CityPlanner(monaco);
  planner.learnFrom(visits);
  assert.match(planner.plan({ days, method: "imp" }).notes[1].text, /from \d+ simulated trips/);
  assert.throws(() => planner.learnFrom(visits, "nobody"), /no user/);
});

test("a comparison gives scores, a table and predictions", () => {
  const found = visits.evaluate({ methods: ["random", "flaneur"], sample: 30 });
  assert.equal(found.results[0].method, "flaneur");
  const keys = flaneur.metrics().map(({ key }) => key);
  assert.deepEqual(Object.keys(found.results[0].scores).sort(), keys.sort());
  assert.equal(flaneur.comparisonTable(found).trim().split("\n").length, 3);
  assert.equal(flaneur.predictionLines(found, "random").trim().split("\n").length, 30);
  assert.throws(() => visits.evaluate({ methods: ["safe-route"] }), /cannot be evaluated/);
});
