import { computed } from "@preact/signals";
import type { ComponentType, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { keepAppOffline } from "../app/offline";
import { isVeryWide } from "../ui/screen";
import { Sheet, sheetHeight } from "../ui/Sheet";
import { Splash } from "../ui/Splash";
import { ItineraryPane } from "./itinerary/ItineraryPane";
import { TripMap } from "./map/TripMap";
import { useDrops } from "./panels/ExtraPanel";
import { OpenPanel } from "./panels/OpenPanel";
import { takeCompanionLinks } from "./panels/PartyPanel";
import { isPrinting, print } from "./print";
import { Progress } from "./Progress";
import { unfinished } from "./state/busy";
import { redo, undo } from "./state/editing";
import { failure, start } from "./state/library";
import { closePanel, depth, panel } from "./state/panels";
import { trip } from "./state/trip";
import { TopBar } from "./TopBar";
import "../styles/itinerary.css";
import "../styles/rides.css";
import "../styles/map.css";
import "../styles/print.css";

declare const CloseWatcher: (new () => EventTarget & { destroy: () => void }) | undefined;

function onKey(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches("input:not([type=radio], [type=checkbox])");
  const command = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (event.key === "Escape" && panel.value) closePanel();
  else if (command === "p") void print();
  else if (command === "z" && !isTyping) void (event.shiftKey ? redo() : undo());
  else if (command === "y" && !isTyping) void redo();
  else return;
  event.preventDefault();
}

function useKeys(): void {
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  // Android's back gesture closes a panel before it leaves the app.
  useEffect(() => {
    if (depth.value === 0 || typeof CloseWatcher === "undefined") return;
    const watcher = new CloseWatcher();
    watcher.addEventListener("close", closePanel);
    return () => watcher.destroy();
  }, [depth.value]);
}

/** Bound straight to its attribute, so that it redraws nothing. Scripts can wait for it. */
const isSettled = computed(() => String(unfinished.value === 0));

function PlanView(): VNode {
  useKeys();
  useDrops();
  const shown = trip.value;
  if (!shown) {
    return (
      <Splash failure={failure.value}>
        <Progress />
      </Splash>
    );
  }
  return (
    <main
      data-settled={isSettled}
      class={`plan ${sheetHeight.value} ${isPrinting.value ? "printing" : ""}`}
    >
      <TopBar trip={shown} />
      <Sheet>
        <Progress />
        <ItineraryPane trip={shown} covered={Boolean(panel.value) && !isVeryWide.value} />
        <OpenPanel trip={shown} />
      </Sheet>
      <TripMap />
    </main>
  );
}

export function openPlanView(): ComponentType {
  // Caching the app waits, so that it takes no bandwidth from the first plan.
  void start().then(takeCompanionLinks).then(keepAppOffline);
  return PlanView;
}
