import { useComputed } from "@preact/signals";
import {
  Check,
  Footprints,
  GripVertical,
  Hourglass,
  Lock,
  LockOpen,
  Ship,
  Star,
  Ticket,
  X,
} from "lucide-preact";
import type { VNode } from "preact";
import { type Leg, type Note, type Stop, kindLabel } from "../../app/core";
import { IconButton } from "../../ui/buttons";
import { clock, distance, duration, line, percent } from "../../ui/format";
import { edit } from "../state/editing";
import { panel, showPlace } from "../state/panels";
import { type Located, showDay } from "../state/trip";
import { isFault } from "./Alerts";
import { nudge } from "./dragging";
import { Rides } from "./Rides";
import { ForWhom } from "./Satisfactions";

const MOST_PASSED = 2;

function passing({ passes = [] }: Leg): string | false {
  const names = passes.slice(0, MOST_PASSED).map(({ name }) => name);
  const more = passes.length > MOST_PASSED ? ` and ${passes.length - MOST_PASSED} more` : "";
  return names.length > 0 && `past ${names.join(", ")}${more}`;
}

/** The place's card has these in full. */
const IN_SHORT: Partial<Record<Note["kind"], string>> = {
  hoursNotConfirmed: "Hours not confirmed",
  oldHours: "Hours over two years old",
};

function Remarks({ notes = [] }: { notes?: Note[] }): VNode {
  return (
    <>
      {notes.map((note) => (
        <small key={note.text} class={isFault(note) ? "remark fault" : `remark ${note.kind}`}>
          {IN_SHORT[note.kind] ?? note.text}
        </small>
      ))}
    </>
  );
}

export function Walk({ leg, wait = 0 }: { leg: Leg; wait?: number }): VNode {
  return (
    <div class="walk">
      {leg.rides && (
        <>
          <small>{line(`${duration(leg.minutes)} in all`, passing(leg))}</small>
          <Rides rides={leg.rides} />
        </>
      )}
      {!leg.rides && leg.metres > 0 && (
        <small>
          {leg.mode === "walk" ? <Footprints size={13} /> : <Ship size={13} />}
          <span class="spoken">{leg.mode === "walk" ? "Walk" : "Ride"} </span>
          {line(duration(Math.max(1, leg.minutes)), distance(leg.metres), passing(leg))}
        </small>
      )}
      <Remarks notes={leg.notes} />
      {wait > 0 && (
        <small>
          <Hourglass size={13} />
          {duration(wait)} to wait
        </small>
      )}
    </div>
  );
}

/** Such as "Museum · 1 h". */
export function stopFacts(stop: Stop): string {
  const role = stop.meal != null ? "Meal" : stop.rest != null && "Rest";
  const queue = stop.queueMinutes && `after ${duration(stop.queueMinutes)} in the queue`;
  const chance = stop.chance != null && `${percent(stop.chance)} chance of making it`;
  return line(role, kindLabel(stop.kind), duration(stop.minutes), queue, chance);
}

function Tag({ stop }: { stop: Stop }): VNode | null {
  const [Icon, text] = stop.booked
    ? [Ticket, "Booked"]
    : stop.mustSee
      ? [Star, "Must-see"]
      : [Lock, stop.locked && "Locked"];
  return text ? (
    <span class="tag">
      <Icon size={12} /> {text}
    </span>
  ) : null;
}

function Tools({ stop }: { stop: Stop }): VNode {
  return (
    <div class="tools">
      <IconButton
        icon={stop.locked ? Lock : LockOpen}
        label={`Lock ${stop.name}`}
        pressed={Boolean(stop.locked)}
        onClick={() => edit({ type: "lock", stop: stop.key, locked: !stop.locked }, "quietly")}
      />
      <IconButton
        icon={X}
        label={`Remove ${stop.name}`}
        onClick={() => edit({ type: "remove", stop: stop.key })}
      />
      <button
        type="button"
        class="icon-button handle"
        aria-label={`Move ${stop.name}, with the up and down arrows`}
        title="Drag, or use the arrow keys"
        onKeyDown={(event) => {
          const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
          if (!step) return;
          event.preventDefault();
          void nudge(stop.key, step).then(() => focusHandle(stop.key));
        }}
      >
        <GripVertical size={20} />
      </button>
    </div>
  );
}

/** Moving an element takes the focus from it. */
function focusHandle(key: string): void {
  const handle = `[data-stop="${CSS.escape(key)}"] .handle`;
  requestAnimationFrame(() => document.querySelector<HTMLElement>(handle)?.focus());
}

export function StopRow({ stop, day, position, editing }: Located & { editing: boolean }): VNode {
  const isOpen = useComputed(() => panel.value?.is === "place" && panel.value.id === stop.id);
  const select = (): void => {
    showDay(day);
    showPlace(stop.id, stop.key);
  };
  return (
    <li class={stop.done ? "stop done" : "stop"} data-stop={stop.key}>
      {!editing && <Walk leg={stop.leg} wait={stop.waitMinutes - (stop.queueMinutes ?? 0)} />}
      <div class="stop-line">
        <button type="button" class="entry" aria-current={isOpen.value} onClick={select}>
          <time>{clock(stop.begin)}</time>
          <span class="dot">{stop.done ? <Check size={15} /> : position + 1}</span>
          <span class="grow">
            <span class="name">{stop.name}</span> {stop.done && <span class="spoken">Done</span>}
            {!editing && <Tag stop={stop} />}
            <small>{stopFacts(stop)}</small>
            {!editing && <ForWhom key={stop.key} stop={stop.key} />}
            {!editing && <small class="why">{stop.why}</small>}
            <Remarks
              notes={
                editing
                  ? stop.notes.filter(isFault)
                  : stop.notes.filter(({ kind }) => kind !== "price")
              }
            />
          </span>
        </button>
        {editing && !stop.done && <Tools stop={stop} />}
      </div>
    </li>
  );
}
