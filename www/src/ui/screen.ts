/** What the device is like. The widths are those of styles/frame.css. */

import { type ReadonlySignal, signal } from "@preact/signals";

function matches(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const state = signal(media.matches);
  media.addEventListener("change", () => {
    // A sheet of paper is not the device.
    if (!matchMedia("print").matches) state.value = media.matches;
  });
  return state;
}

export const isDark = matches("(prefers-color-scheme: dark)");
/** The sheet is a side panel. */
export const isWide = matches("(min-width: 720px)");
/** A second panel fits beside the itinerary. */
export const isVeryWide = matches("(min-width: 1180px)");
