// The command as a user gets it: installed from the repository's last commit, and run elsewhere.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

const root = join(import.meta.dirname, "../..");
const home = mkdtempSync(join(tmpdir(), "flaneur-install-"));
const run = (command, ...words) => execFileSync(command, words, { cwd: home, encoding: "utf8" });
after(() => rmSync(home, { recursive: true }));

test("cargo install --git gives a command that packs a town and plans a day", () => {
  // The libraries are those of the debug build, and the crate itself is not optimised.
  const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
  const cheaply = ["--debug", "--target-dir", target, "--config", "profile.dev.opt-level=0"];
  const source = ["--git", pathToFileURL(root).href, "--locked"];
  run("cargo", "install", "--quiet", ...source, "--root", home, ...cheaply);

  const flaneur = (...words) => run(join(home, "bin/flaneur"), ...words);
  assert.match(flaneur("--help"), /pack[^]*plan/);
  flaneur("pack", join(root, "tests/samples/town.osm.pbf"), "-o", "town.flaneur");
  const days = [{ date: "2027-05-11", from: "09:00", until: "18:00" }];
  writeFileSync(join(home, "request.json"), JSON.stringify({ days }));
  assert.match(flaneur("plan", "town.flaneur", "request.json"), /\d\d:\d\d.*Museu do Sal/);
});
