import type { VNode } from "preact";
import { Button } from "../ui/buttons";
import { busy } from "./state/busy";

/** The style sheet holds it back for a moment, so that quick jobs do not flash it. */
export function Progress(): VNode | null {
  const job = busy.value;
  if (!job) return null;
  return (
    <div class="working">
      <label class="grow">
        {job.label}…
        <progress value={job.share} />
      </label>
      <Button look="quiet" onClick={job.cancel}>
        Cancel
      </Button>
    </div>
  );
}
