/** On a phone, a sheet that is dragged over the map. On a wide screen, a side panel. */

import { signal } from "@preact/signals";
import type { ComponentChildren, TargetedPointerEvent, VNode } from "preact";

export type Height = "low" | "half" | "full";

export const sheetHeight = signal<Height>("half");

/** A shorter move is a tap. */
const SLOP = 8;

/** As in styles/frame.css. */
export function sheetPixels(height: Height): number {
  return { low: 104, half: Math.round(innerHeight * 0.54), full: innerHeight - 12 }[height];
}

/** The next resting height in the direction of the drag. */
function restingHeight(pixels: number, rising: boolean): Height {
  const half = sheetPixels("half");
  if (rising) return pixels > half ? "full" : "half";
  return pixels < half ? "low" : "half";
}

function drag(down: TargetedPointerEvent<HTMLElement>): void {
  const sheet = down.currentTarget;
  if (!(down.target as Element).closest(".grip, .sheet header")) return;
  if (!sheet.querySelector<HTMLElement>(".grip")?.offsetParent) return;
  const [start, ended] = [sheet.offsetHeight, new AbortController()];
  const move = (event: PointerEvent): void => {
    const rise = down.clientY - event.clientY;
    if (Math.abs(rise) < SLOP && !sheet.style.height) return;
    sheet.setPointerCapture(event.pointerId);
    Object.assign(sheet.style, { height: `${start + rise}px`, transition: "none" });
  };
  const release = (): void => {
    ended.abort();
    if (!sheet.style.height) return;
    sheetHeight.value = restingHeight(sheet.offsetHeight, sheet.offsetHeight > start);
    Object.assign(sheet.style, { height: "", transition: "" });
  };
  addEventListener("pointermove", move, ended);
  addEventListener("pointerup", release, ended);
  addEventListener("pointercancel", release, ended);
}

export function Sheet({ children }: { children: ComponentChildren }): VNode {
  const isFull = sheetHeight.value === "full";
  const next = sheetHeight.value === "half" ? "full" : "half";
  return (
    <div class="sheet" onPointerDown={drag}>
      <button
        type="button"
        class="grip"
        aria-label={isFull ? "Show the map" : "Enlarge the panel"}
        onClick={() => (sheetHeight.value = next)}
      />
      {children}
    </div>
  );
}
