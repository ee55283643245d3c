import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/site.ts";

// The limits only catch hangs. Speed is measured in benches/browser.
export default defineConfig({
  outputDir: "../../test-results",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  use: {
    launchOptions,
    actionTimeout: 20_000,
    viewport: { width: 1280, height: 720 },
    locale: "en-GB",
    timezoneId: "Europe/Monaco",
    contextOptions: { reducedMotion: "reduce" },
  },
});
