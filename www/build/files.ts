/** Sorts the site's files into those of a first visit and the rest, and lists them in files.json. */

import { copyFileSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Plugin, Rolldown } from "vite";
import type { SiteFiles } from "../src/app/later.ts";
import { buildPortable } from "./portable.ts";

type Bundle = Rolldown.OutputBundle;

/** What the Plan view loads on demand is still part of a first visit. */
const PART_OF_PLANNING = /node_modules|\/www\/src\/plan\//;
const ICONS = ["icon-192.png", "icon-512.png"];

function firstFiles(bundle: Bundle, entry: Rolldown.OutputChunk): Set<string> {
  const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
  const assets = Object.values(bundle).filter((file) => file.type === "asset");
  const first = new Set([entry.fileName]);
  // A set's iterator takes in what is added on the way.
  for (const name of first) {
    const chunk = chunks.find(({ fileName }) => fileName === name);
    if (!chunk) continue;
    const onDemand = chunks.filter(
      ({ fileName, facadeModuleId }) =>
        chunk.dynamicImports.includes(fileName) && PART_OF_PLANNING.test(facadeModuleId ?? ""),
    );
    const named = assets.filter(
      ({ fileName }) => !fileName.endsWith(".css") && chunk.code.includes(basename(fileName)),
    );
    const styles = chunk.viteMetadata?.importedCss ?? [];
    for (const { fileName } of [...onDemand, ...named]) first.add(fileName);
    for (const fileName of [...chunk.imports, ...styles]) first.add(fileName);
  }
  return first;
}

/** `isLater` answers once the plugin has seen the bundle. */
export function siteFiles(): { plugin: Plugin; isLater: (file: string) => boolean } {
  let [files, folder]: [SiteFiles | undefined, string] = [undefined, ""];
  const plugin: Plugin = {
    name: "site-files",
    apply: "build",
    enforce: "post",
    configResolved: ({ root, build }) => void (folder = join(root, build.outDir)),
    async generateBundle(_, bundle) {
      const entry = Object.values(bundle).find((file) => file.type === "chunk" && file.isEntry);
      if (entry?.type !== "chunk") return this.error("the site has no entry");
      const first = firstFiles(bundle, entry);
      const own = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
      const carried = await buildPortable(join(folder, ".."));
      const added = [...carried].filter(([name]) => !(name in bundle));
      for (const [fileName, source] of added) this.emitFile({ type: "asset", fileName, source });
      const serviceWorker = `assets/sw-${basename(entry.fileName)}`;
      const later = own.filter((name) => !first.has(name));
      const copy = (name: string): string => {
        const source = readFileSync(join(folder, "../public", name));
        return this.getFileName(this.emitFile({ type: "asset", name, source }));
      };
      const icons = Object.fromEntries(ICONS.map((name) => [name, copy(name)]));
      files = {
        first: own.filter((name) => !later.includes(name)),
        later: [...later, ...added.map(([name]) => name), ...Object.values(icons), serviceWorker],
        portable: [...carried.keys()],
        icons,
        serviceWorker,
      };
      this.emitFile({ type: "asset", fileName: "files.json", source: JSON.stringify(files) });
    },
    // The host's sw.js may be newer than the page that exports a site. This copy never is.
    closeBundle: {
      order: "post",
      sequential: true,
      handler: () =>
        files && copyFileSync(join(folder, "sw.js"), join(folder, files.serviceWorker)),
    },
  };
  return { plugin, isLater: (file) => files?.later.includes(file) ?? false };
}
