// The manual's examples, run as a reader would run them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, test } from "node:test";

const root = join(import.meta.dirname, "../..");
const commands = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug");
const home = fs.mkdtempSync(join(tmpdir(), "flaneur-docs-"));
after(() => fs.rmSync(home, { recursive: true }));

fs.mkdirSync(join(home, "node_modules"));
const MONACO = "www/public/cities/monaco.flaneur";
const links = {
  www: "www",
  tests: "tests",
  "node_modules/flaneur": "pkg",
  "monaco.flaneur": MONACO,
};
for (const [name, to] of Object.entries(links)) fs.symlinkSync(join(root, to), join(home, name));

const manual = fs.readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
const pages = [
  "README.md",
  "CHANGELOG.md",
  "pkg/README.md",
  ...manual.map((name) => `docs/${name}`),
];
const read = (page) => fs.readFileSync(join(root, page), "utf8");

function blocks(page, language) {
  const found = read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"));
  return [...found].map(([, code]) => code);
}

function run(command, words, input) {
  const env = { ...process.env, PATH: `${commands}:${process.env.PATH}` };
  return execFileSync(command, words, { cwd: home, env, input, encoding: "utf8", stdio: "pipe" });
}

test("the command's examples run, and cover every command", () => {
  const script = blocks("docs/command.md", "sh").join("");
  const output = run("sh", ["-e"], script);
  assert.match(output, /"score":15,.*"optimal":true/);
  assert.match(output, /Museu do Sal/);
  const names = run("flaneur", ["--help"]).match(/(?<=^ {2})[a-z]+(?= {2})/gm);
  assert.deepEqual(
    names.filter((name) => !script.includes(`flaneur ${name}`)),
    ["help"],
  );
});

test("every whole request in the manual gives a plan", () => {
  const requests = pages
    .flatMap((page) => blocks(page, "json"))
    .filter((code) => /^\{\s*"days"/.test(code));
  assert.ok(requests.length > 0);
  for (const request of requests) {
    const { days } = JSON.parse(run("flaneur", ["plan", MONACO, "-", "--json"], request));
    assert.ok(days[0].stops.length > 0, request);
  }
});

test("the package's examples run", () => {
  const examples = blocks("pkg/README.md", "js");
  assert.ok(examples.length > 1);
  for (const code of examples)
    assert.notEqual(run("node", ["--input-type=module"], code), "", code);
});

test("every link between pages leads to a file and a heading", () => {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  for (const page of pages) {
    for (const [link, file, part] of read(page).matchAll(
      /\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g,
    )) {
      const target = file ? join(dirname(page), file) : page;
      assert.ok(fs.existsSync(join(root, target)), `${page} ${link}`);
      const headings =
        part &&
        read(target)
          .match(/(?<=^#+ ).*/gm)
          .map(anchor);
      assert.ok(!part || headings.includes(part), `${page} ${link}`);
    }
  }
});
