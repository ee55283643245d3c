/** The one-tap edits on a place's card. */

import { ArrowLeftRight, Ban, Radar, Star, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import type { Trip } from "../../app/core";
import { Button } from "../../ui/buttons";
import { Directions } from "../Directions";
import { edit } from "../state/editing";
import { closePanel, pushPanel } from "../state/panels";
import type { Located } from "../state/trip";

function MustSee({ trip, id, primary }: { trip: Trip; id: string; primary?: boolean }): VNode {
  const isSet = trip.request.mustSee?.includes(id) ?? false;
  return (
    <Button
      icon={Star}
      look={primary && !isSet ? "primary" : "plain"}
      pressed={isSet}
      onClick={() => edit({ type: isSet ? "release" : "add", place: id })}
    >
      Must-see
    </Button>
  );
}

export function PlaceActions({ trip, id }: { trip: Trip; id: string }): VNode {
  const isOut = trip.request.never?.includes(id) ?? false;
  return (
    <div class="wrap">
      <MustSee trip={trip} id={id} primary />
      <Button
        icon={Ban}
        pressed={isOut}
        onClick={() => edit({ type: "never", place: id, never: !isOut })}
      >
        Not on this trip
      </Button>
    </div>
  );
}

export function StopActions({ trip, stop, day, position }: Located & { trip: Trip }): VNode {
  const remove = async (): Promise<void> => {
    if (await edit({ type: "remove", stop: stop.key })) closePanel();
  };
  return (
    <div class="tiles">
      {!stop.done && (
        <>
          <MustSee trip={trip} id={stop.id} />
          <Button icon={ArrowLeftRight} onClick={() => pushPanel({ is: "swap", stop: stop.key })}>
            Swap
          </Button>
          <Button icon={Trash2} onClick={remove}>
            Remove
          </Button>
        </>
      )}
      <Button icon={Radar} onClick={() => pushPanel({ is: "nearby", stop: stop.key })}>
        Nearby
      </Button>
      <Directions trip={trip} day={day} position={position} />
    </div>
  );
}
