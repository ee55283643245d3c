import { Navigation } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Trip, directions } from "../app/core";
import { Button, Outlink } from "../ui/buttons";

/** Hands one leg to a navigation app. One past the last stop is the way to the day's end. */
export function Directions(props: { trip: Trip; day: number; position: number }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Navigation} expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Directions
      </Button>
      {isOpen && (
        <div class="wrap hand-offs">
          {directions(props.trip, props.day, props.position).map(({ app, url }) => (
            <Outlink key={app} href={url} look="quiet">
              {app}
            </Outlink>
          ))}
        </div>
      )}
    </>
  );
}
