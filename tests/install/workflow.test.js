// The Pages workflow's own steps, run in a copy of what they need, against a mock host of extracts.

import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";

const root = join(import.meta.dirname, "../..");
const read = (...path) => readFileSync(join(...path), "utf8");
const workflow = read(root, ".github/workflows/pages.yml");
const command =
  process.env.FLANEUR ?? resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/flaneur");

const home = mkdtempSync(join(tmpdir(), "flaneur-workflow-"));
for (const path of ["package.json", "scripts", "www/public/cities"]) {
  cpSync(join(root, path), join(home, path), { recursive: true });
}
for (const path of ["catalogue", "target/release", "www/dist/cities"]) {
  mkdirSync(join(home, path), { recursive: true });
}
symlinkSync(join(root, "node_modules"), join(home, "node_modules"));
symlinkSync(command, join(home, "target/release/flaneur"));

const town = readFileSync(join(root, "tests/samples/town.osm.pbf"));
const answers = {
  "/town": (response) => response.end(town),
  "/gone": (response) => response.writeHead(404).end(),
  "/page": (response) => response.end("<!doctype html><html>Busy</html>"),
  "/cut": (response) => response.write(town.subarray(0, 500), () => response.destroy()),
};
const server = createServer((request, response) => answers[request.url](response));
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
after(() => {
  server.close().closeAllConnections();
  rmSync(home, { recursive: true });
});

async function runSteps() {
  let log = "";
  for (const name of ["Pack the cities", "Put the cities on the site"]) {
    const [, script] = new RegExp(`name: ${name}\\n[^]*?run: (.+)`).exec(workflow);
    log += (await promisify(exec)(script, { cwd: home })).stdout;
  }
  return { log, cities: JSON.parse(read(home, "www/dist/cities/catalogue.json")).cities };
}

test("failed downloads fail no other city, and take no published city away", async () => {
  const source = (id) => {
    const extract = `http://127.0.0.1:${server.address().port}/${id}`;
    return { id, name: `-${id} $(true)`, extract, box: [-9.2003, 38.699, -9.1917, 38.704] };
  };
  const fixed = { ...source("town"), places: "town.csv", languages: ["pt"] };
  const cities = [{ id: "monaco", name: "Monaco" }, ...["gone", "cut", "page"].map(source), fixed];
  writeFileSync(join(home, "catalogue/cities.json"), JSON.stringify({ cities }));
  writeFileSync(join(home, "catalogue/town.csv"), "name,minutes\nSalt Museum,35\nNowhere,5\n");

  const first = await runSteps();
  const names = first.cities.map(({ name }) => name);
  assert.deepEqual(names, ["Monaco", "-town $(true)"]);
  assert.equal(first.log.match(/is left out/g).length, 3);
  assert.match(first.log, /row 3 \(Nowhere\)/);
  const { file, bytes, date, languages } = first.cities[1];
  assert.equal(readFileSync(join(home, "www/dist/cities", file)).length, bytes);
  assert.deepEqual([typeof date, languages], ["string", ["pt"]]);

  answers["/town"] = answers["/gone"];
  const second = await runSteps();
  assert.deepEqual(second.cities, first.cities);
  assert.match(second.log, /keeps its last map/);
});

test("each shipped city has an id of its own and a box that one can walk", () => {
  const { cities } = JSON.parse(read(root, "catalogue/cities.json"));
  assert.equal(new Set(cities.map(({ id }) => id)).size, cities.length);
  for (const { name, extract, box } of cities.filter(({ extract }) => extract)) {
    const sides = [box[2] - box[0], box[3] - box[1]];
    assert.match(extract, /^https:\/\/\S+\.osm\.pbf$/, name);
    assert.ok(Math.min(...sides) > 0.02 && Math.max(...sides) < 0.15, name);
  }
});
