/** What a panel does to the map for as long as it is open. */

import { useEffect } from "preact/hooks";
import type { LatLon, Marks } from "../../app/core";
import { marks, picking } from "../state/panels";

export function useMarks(shown: Marks): void {
  useEffect(() => {
    marks.value = shown;
    return () => {
      if (marks.value === shown) marks.value = {};
    };
  }, [JSON.stringify(shown)]);
}

export function useMapTaps(onTap: (at: LatLon) => unknown): void {
  useEffect(() => {
    picking.value = onTap;
    return () => {
      if (picking.value === onTap) picking.value = undefined;
    };
  });
}
