// The code is laid out as docs/architecture.md says.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { test } from "node:test";

const root = join(import.meta.dirname, "../..");
const read = (file) => readFileSync(join(root, file), "utf8");
const table = read("docs/architecture.md").match(/\| Module \|[^]*?\n\n/)[0];
const rows = [...table.matchAll(/^\| (`.*?) \|/gm)].map(([, names]) => names.match(/\w+/g));
const row = (module) => rows.findIndex((names) => names.includes(module));

/** The first word of each path that begins at the crate's root. */
function importsOf(code) {
  const grouped = [...code.matchAll(/use crate::\{([^;]*)\};/g)].flatMap(([, paths]) => {
    while (paths.includes("{")) paths = paths.replace(/\{[^{}]*\}/g, "");
    return paths.match(/(?<=^\s*|,\s*)\w+/g);
  });
  return [...grouped, ...(code.match(/(?<=crate::)\w+/g) ?? [])];
}

test("the table names every module", () => {
  const modules = readdirSync(join(root, "src")).map((entry) => parse(entry).name);
  assert.deepEqual([...rows.flat(), "lib"].sort(), modules.sort());
});

test("a module imports only from the rows below it", () => {
  for (const file of readdirSync(join(root, "src"), { recursive: true })) {
    const [module] = file.split("/");
    // The command is a crate of its own, whose root holds only its own files.
    if (!file.endsWith(".rs") || ["cli", "lib.rs"].includes(module)) continue;
    for (const other of importsOf(read(`src/${file}`))) {
      assert.ok(other === module || row(other) > row(module), `${file} imports ${other}`);
    }
  }
});
