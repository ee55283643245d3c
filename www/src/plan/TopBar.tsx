import { ChevronDown, CircleCheck, Search, Users } from "lucide-preact";
import type { VNode } from "preact";
import { kept } from "../app/catalogue";
import type { Trip } from "../app/core";
import { appIsCached } from "../app/offline";
import { IconButton } from "../ui/buttons";
import { Logo } from "../ui/Logo";
import { openPanel } from "./state/panels";

export function TopBar({ trip }: { trip: Trip }): VNode {
  const isReady = appIsCached.value && kept.value.some(({ id }) => id === trip.city);
  return (
    <div class="bar">
      <Logo size={30} />
      <h1>
        <button
          type="button"
          aria-label={`${trip.name}: trips and cities`}
          onClick={() => openPanel({ is: "trips" })}
        >
          <span>{trip.name}</span>
          <ChevronDown size={18} />
        </button>
      </h1>
      <p class="ready" role="status">
        {isReady && (
          <>
            <CircleCheck size={14} /> Ready offline
          </>
        )}
      </p>
      <IconButton icon={Users} label="Party" onClick={() => openPanel({ is: "party" })} />
      <IconButton icon={Search} label="Find a place" onClick={() => openPanel({ is: "find" })} />
    </div>
  );
}
