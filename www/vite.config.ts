import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { siteFiles } from "./build/files.ts";

const files = siteFiles();

export default defineConfig({
  base: "./",
  build: {
    target: "es2022",
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  plugins: [
    files.plugin,
    VitePWA({
      registerType: "prompt",
      injectRegister: false,
      manifest: {
        name: "Flaneur",
        short_name: "Flaneur",
        description: "Good days in a city, planned on real streets, offline",
        display: "standalone",
        theme_color: "#fffdf9",
        background_color: "#fffdf9",
        icons: [
          { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
          { src: "icon-192.png", sizes: "192x192", type: "image/png" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png", purpose: "any maskable" },
        ],
      },
      includeManifestIcons: false,
      workbox: {
        // Cities are not listed: the page keeps those that it opens in IndexedDB.
        globPatterns: ["**/*.{html,js,css,wasm,svg}", "files.json"],
        manifestTransforms: [(all) => ({ manifest: all.filter(({ url }) => !files.isLater(url)) })],
        // The page itself caches what a first visit goes without: see src/app/later.ts.
        runtimeCaching: [
          {
            urlPattern: ({ url }) => url.href.startsWith(new URL("assets/", location.href).href),
            handler: async ({ request }) =>
              (await caches.match(request, { ignoreVary: true })) ?? fetch(request),
          },
        ],
        maximumFileSizeToCacheInBytes: 32 << 20,
        ignoreURLParametersMatching: [/./],
        inlineWorkboxRuntime: true,
        clientsClaim: true,
        // Either would reach into another site that is served from a folder of this one.
        navigateFallback: null,
        cleanupOutdatedCaches: false,
      },
    }),
  ],
});
