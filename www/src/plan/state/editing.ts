/** Every change to a trip goes through here, one after another. */

import { batch, computed, effect, signal } from "@preact/signals";
import {
  type Edit,
  type Lesson,
  type Outcome,
  type Profile,
  type Request,
  type Trip,
  lessonsOfEdit,
  solvers,
} from "../../app/core";
import { dismiss, notify, report } from "../../app/notices";
import type { Planning } from "../../engine/planning";
import { remember, setting } from "../../storage/settings";
import { counted, whileBusy } from "./busy";
import { planning } from "./city";
import { taught } from "./learning";
import { makeUsual, saveProfile, storedProfile } from "./profiles";
import { changes, commit, stepBack, stepForward, trip } from "./trip";

export interface Wishes {
  request: Request;
  profile: Profile;
}

interface Wish {
  change: (wishes: Wishes) => Partial<Wishes>;
  afresh: boolean;
}

/** Wishes that were made but are not planned for yet. */
const waiting = signal<Wish[]>([]);

function granted(wishes: Wish[], { request, profile }: Wishes): Wishes {
  return wishes.reduce((now, { change }) => ({ ...now, ...change(now) }), { request, profile });
}

/** What the controls show: they answer at once, and the plan follows. */
export const wishes = computed(() => trip.value && granted(waiting.value, trip.value));

export const solver = signal(setting("solver") || undefined);

let queue: Promise<unknown> = Promise.resolve();
/** Stops the run for wishes that newer ones have overtaken. */
let overtake = new AbortController();

/** Runs after all earlier changes. Failures are reported, and leave the trip as it was. */
export function inTurn<T>(job: () => T | Promise<T>): Promise<T | undefined> {
  const result = queue.then(job).catch((error: unknown) => {
    report(error);
    return undefined;
  });
  queue = result;
  return counted(result);
}

export function run(
  engine: Planning,
  old: Trip,
  edit: Edit,
  stale?: AbortSignal,
): Promise<Outcome> {
  const known = solvers().find((name) => name === solver.value);
  return whileBusy("Planning", (cancel, onProgress) => {
    cancel.addEventListener("abort", () => engine.interrupt());
    return engine.edit(old, edit, { solver: known, signal: stale ?? cancel, onProgress });
  });
}

function announce(outcome: Outcome): void {
  const [told, untold] = [outcome.changes.slice(0, 2), outcome.changes.slice(2)];
  const text = told.join(" ") + (untold.length > 0 ? ` And ${untold.length} more.` : "");
  const notice = { text, action: { label: "Undo", run: undo } };
  notify(notice);
  // Its button must never undo a later change.
  effect(function () {
    if (trip.value === outcome.trip) return;
    dismiss(notice);
    this.dispose();
  });
}

/** How an edit's consequences are told: not at all, in passing, or in a list that stays. */
type Telling = "quietly" | "briefly" | "fully";

/** An edit, or how to make one from the trip as it is once earlier edits are done. */
type Change = Edit | ((trip: Trip) => Edit | undefined);

/** Says whether the edit was made. */
export async function edit(change: Change, telling: Telling = "briefly"): Promise<boolean> {
  const made = await inTurn(async () => {
    const old = trip.value;
    const step = typeof change === "function" ? old && change(old) : change;
    if (!old || !step) return false;
    const outcome = await run(planning(), old, step);
    outcome.trip = taught(outcome.trip, lessonsOfEdit(old, outcome.trip));
    commit(outcome.trip);
    if (telling === "fully") changes.value = outcome.changes;
    if (telling === "briefly" && outcome.changes.length > 0) announce(outcome);
    return true;
  });
  return made ?? false;
}

async function grantWaiting(): Promise<void> {
  const [old, taken] = [trip.value, waiting.value];
  if (!old || taken.length === 0) return;
  const { request, profile } = granted(taken, old);
  const change: Edit = taken.some(({ afresh }) => afresh)
    ? { type: "wishes", request, profile }
    : { type: "adjust", request };
  const { signal: stale } = (overtake = new AbortController());
  try {
    const outcome = await run(planning(), old, change, stale);
    if (stale.aborted) return;
    batch(() => {
      waiting.value = [];
      commit(outcome.trip);
    });
  } catch (error) {
    if (stale.aborted) return;
    waiting.value = [];
    throw error;
  }
}

function wish(made: Wish): Promise<void> {
  waiting.value = [...waiting.value, made];
  overtake.abort();
  return inTurn(grantWaiting);
}

/** Changes the request, and plans afresh. */
export function request(change: (request: Request) => Partial<Request>): Promise<void> {
  const changed = ({ request: old }: Wishes): Partial<Wishes> => ({
    request: { ...old, ...change(old) },
  });
  return wish({ change: changed, afresh: true });
}

/** Changes the request, and only as much of the plan as that forces. */
export function adjust(part: Partial<Request>): Promise<void> {
  return wish({ change: ({ request }) => ({ request: { ...request, ...part } }), afresh: false });
}

/**
 * Changes the trip's profile and the stored one, which another tab may have changed too.
 * It plans afresh, unless an edit is given to make `instead`.
 */
export function prefer(
  change: (profile: Profile) => Partial<Profile>,
  instead?: Edit,
): Promise<unknown> {
  const changed = (old: Profile): Profile => ({ ...old, ...change(old) });
  const shown = wishes.value?.profile;
  if (shown) saveProfile(changed(storedProfile(shown.name) ?? shown));
  if (!instead) return wish({ change: (old) => ({ profile: changed(old.profile) }), afresh: true });
  return inTurn(async () => {
    if (!trip.value) return;
    const old = { ...trip.value, profile: changed(trip.value.profile) };
    commit((await run(planning(), old, instead)).trip);
  });
}

/** Adds to the profile, and leaves the plan as it stands. */
export function teach(lessons: Lesson[]): Promise<void> {
  return inTurn(() => trip.value && commit(taught(trip.value, lessons)));
}

export function switchProfile(profile: Profile): Promise<void> {
  makeUsual(profile);
  return wish({ change: () => ({ profile }), afresh: true });
}

export function chooseSolver(name: string | undefined): Promise<void> {
  solver.value = name;
  remember("solver", name ?? "");
  return request(() => ({}));
}

/** The stored profile follows, unless something else has changed it since. */
function travel(step: () => void): Promise<void> {
  return inTurn(() => {
    const before = trip.value?.profile;
    step();
    const after = trip.value?.profile;
    if (!after || after.name !== before?.name) return;
    if (JSON.stringify(storedProfile(after.name)) === JSON.stringify(before)) saveProfile(after);
  });
}

export const undo = (): Promise<void> => travel(stepBack);
export const redo = (): Promise<void> => travel(stepForward);
