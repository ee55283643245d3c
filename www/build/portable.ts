/** The whole app as one script and one style sheet, for the single HTML file. */

import { join } from "node:path";
import { type Rolldown, build } from "vite";
import { VitePWA } from "vite-plugin-pwa";

/** Gives every file that the script needs, by its name. The script itself comes first. */
export async function buildPortable(root: string): Promise<Map<string, string | Uint8Array>> {
  const { output } = (await build({
    root,
    configFile: false,
    logLevel: "error",
    base: "./",
    plugins: [VitePWA({ disable: true })],
    experimental: {
      renderBuiltUrl: (name, { hostType }) =>
        hostType === "js"
          ? { runtime: `globalThis.carried.files[${JSON.stringify(name)}]` }
          : { relative: true },
    },
    build: {
      write: false,
      target: "es2022",
      assetsInlineLimit: 0,
      cssCodeSplit: false,
      modulePreload: false,
      rolldownOptions: {
        input: { portable: join(root, "src/main.tsx") },
        output: { codeSplitting: false },
      },
    },
  })) as Rolldown.RolldownOutput;
  const needed = output.filter(({ fileName }) => !/\.(png|webmanifest)$/.test(fileName));
  return new Map(needed.map((it) => [it.fileName, it.type === "chunk" ? it.code : it.source]));
}
