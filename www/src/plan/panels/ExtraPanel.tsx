/** The panels for cities, lists and publishing, which are loaded when first opened. */

import { Building2, Globe, Layers, ListChecks, MapPlus } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { carried } from "../../app/assets";
import { attempt } from "../../app/notices";
import { Button } from "../../ui/buttons";
import { Callout, Row } from "../../ui/layout";
import { useAnswer } from "../../ui/useAnswer";
import { type Extra, pushPanel } from "../state/panels";
import { Pane } from "./Pane";

const EXTRAS = [
  ["addCity", MapPlus, "Add a city", "Anywhere, by name or from a map file"],
  ["lists", ListChecks, "Bring a list", "Your saved places, or corrections"],
  ["data", Layers, "Timetables and data", "Buses and trains, queues, crowds and more"],
  ["cities", Building2, "Your cities", "Compare, refresh or remove them"],
  ["publish", Globe, "Publish", "A site of your own, or one file for a USB stick"],
] as const;

/** These open from Interests. */
const TITLES: Partial<Record<Extra, string>> = {
  travels: "Learn from my photos or tracks",
  friend: "Start from a friend's profile",
};

async function load(): Promise<typeof import("../../cities")> {
  const extras = await import("../../cities");
  await extras.startExtras();
  return extras;
}

export function ExtraLinks(): VNode {
  const offered = EXTRAS.filter(([which]) => !carried || which !== "publish");
  return (
    <ul aria-label="More cities and places">
      {offered.map(([which, Icon, title, detail]) => (
        <Row
          key={which}
          lead={<Icon size={20} />}
          title={title}
          detail={detail}
          onClick={() => pushPanel({ is: "extra", which })}
        />
      ))}
    </ul>
  );
}

export function ExtraPanel({ which }: { which: Extra }): VNode {
  const { value: extras, error } = useAnswer(load, []);
  const Loaded = extras?.panels[which];
  return (
    <Pane title={EXTRAS.find(([name]) => name === which)?.[2] ?? TITLES[which] ?? ""}>
      {Loaded && <Loaded />}
      {!Loaded && !error && <progress aria-label="Loading" />}
      {error && (
        <Callout warning>
          <p role="alert">This needs a connection the first time. {error}</p>
          <div class="wrap">
            <Button onClick={() => location.reload()}>Reload</Button>
          </div>
        </Callout>
      )}
    </Pane>
  );
}

/** Takes a map or a list that is dropped anywhere on the page. */
export function useDrops(): void {
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // A field for several files takes its own drops.
      if ((event.target as Element).matches?.("input[type=file][multiple]:enabled")) return;
      event.preventDefault();
      const files = event.type === "drop" ? [...event.dataTransfer.files] : [];
      if (files.length > 0) void attempt(async () => (await load()).receive(files));
    };
    addEventListener("dragover", onDrag, listening);
    addEventListener("drop", onDrag, listening);
    return () => listening.abort();
  }, []);
}
