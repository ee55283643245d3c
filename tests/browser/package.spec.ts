import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "./support/app.ts";
import { TOWN, test } from "./support/host.ts";

const PAGE = `<!doctype html><meta charset="utf-8"><script type="module" src="main.js"></script>`;
const SCRIPT = `
  import init, { CityPlanner, packCity } from "./flaneur.js";
  await init();
  const extract = new Uint8Array(await (await fetch("town.osm")).arrayBuffer());
  const days = [{ date: "2027-05-11", from: "09:00", until: "18:00" }];
  const { stops } = new CityPlanner(packCity(extract)).plan({ days }).days[0];
  document.body.textContent = stops.map((stop) => stop.name).join();
`;

test("the packed npm package plans a trip in a page of somebody else's", async ({ page, host }) => {
  const home = mkdtempSync(join(tmpdir(), "flaneur-package-"));
  const npm = (...words: string[]) => execFileSync("npm", words, { cwd: home, encoding: "utf8" });
  const archive = npm("pack", "--silent", join(import.meta.dirname, "../../pkg")).trim();
  npm("install", "--silent", "--offline", "--no-audit", "--prefix", home, `./${archive}`);
  const installed = join(home, "node_modules/flaneur");
  const names = readdirSync(installed, { recursive: true, encoding: "utf8" });
  const code = names.filter((name) => /\.(js|wasm)$/.test(name));
  host.folders.set("theirs", {
    ...Object.fromEntries(code.map((name) => [name, readFileSync(join(installed, name))])),
    "index.html": Buffer.from(PAGE),
    "main.js": Buffer.from(SCRIPT),
    "town.osm": Buffer.from(TOWN),
  });
  rmSync(home, { recursive: true });
  await page.goto(`${host.origin}/theirs/`);
  await expect(page.locator("body")).toContainText("Museu do Sal");
});
