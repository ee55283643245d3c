import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Trip } from "../../app/core";
import { wishes } from "../state/editing";
import { type Panel, panel } from "../state/panels";
import { WishesPanel } from "../wishes/WishesPanel";
import { DaysPanel } from "./DaysPanel";
import { ExtraPanel } from "./ExtraPanel";
import { FindPanel, SwapPanel } from "./FindPanel";
import { InterestsPanel } from "./InterestsPanel";
import { OwnPlacePanel } from "./OwnPlacePanel";
import { PartyPanel } from "./PartyPanel";
import { PlacePanel } from "./PlacePanel";
import { SharePanel } from "./SharePanel";
import { NearbyPanel, SuggestionsPanel } from "./SuggestionsPanel";
import { TripsPanel } from "./TripsPanel";
import { WaypointPanel } from "./WaypointPanel";

function Chosen({ open, trip }: { open: Panel; trip: Trip }): VNode {
  // Controls show wishes at once, before the plan has caught up with them.
  const wished = { ...trip, ...wishes.value };
  switch (open.is) {
    case "days":
      return <DaysPanel trip={wished} />;
    case "waypoint":
      return <WaypointPanel trip={wished} {...open} />;
    case "interests":
      return <InterestsPanel trip={wished} />;
    case "party":
      return <PartyPanel trip={wished} {...open} />;
    case "wishes":
      return <WishesPanel trip={wished} />;
    case "place":
      return <PlacePanel trip={trip} {...open} />;
    case "find":
      return <FindPanel trip={trip} />;
    case "ownPlace":
      return <OwnPlacePanel />;
    case "swap":
      return <SwapPanel trip={trip} stop={open.stop} />;
    case "suggestions":
      return <SuggestionsPanel trip={trip} day={open.day} />;
    case "nearby":
      return <NearbyPanel trip={trip} stop={open.stop} />;
    case "share":
      return <SharePanel trip={trip} />;
    case "extra":
      return <ExtraPanel which={open.which} />;
    case "trips":
      return <TripsPanel trip={trip} />;
  }
}

/** When the last panel closes, the focus goes back to what opened the first. */
export function OpenPanel({ trip }: { trip: Trip }): VNode | null {
  const open = panel.value;
  const opener = useRef<Element | null>(null);
  if (
    open &&
    !document.activeElement?.closest(".panel") &&
    document.activeElement !== document.body
  ) {
    opener.current = document.activeElement;
  }
  useEffect(() => {
    if (!open && opener.current instanceof HTMLElement) opener.current.focus();
  }, [open]);
  return open ? <Chosen key={JSON.stringify(open)} open={open} trip={trip} /> : null;
}
