import { UsersRound } from "lucide-preact";
import type { VNode } from "preact";
import type { Request } from "../../app/core";
import { Switch } from "../../ui/fields";
import { Fold } from "../../ui/layout";
import { Slider } from "../../ui/Slider";
import { city } from "../state/city";
import { request } from "../state/editing";

const LEVELS = ["The famous sights", "A little calmer", "Calmer", "Quiet", "As quiet as can be"];
const MOST = LEVELS.length - 1;

export function Crowds({ wished }: { wished: Request }): VNode {
  const level = Math.round((wished.quiet ?? 0) * MOST);
  const { hasQueues, hasCrowds } = city.value ?? {};
  return (
    <Fold
      title={hasQueues ? "Queues and crowds" : "Crowds"}
      icon={UsersRound}
      state={LEVELS[level]}
    >
      <Slider
        label="Fame or quiet"
        value={level}
        least={0}
        most={MOST}
        shown={LEVELS[level]}
        hint={
          hasCrowds
            ? "By this city's counts of people, hour by hour."
            : "This city has no counts of people, so fame stands in for them."
        }
        onChange={(next) => request(() => ({ quiet: next / MOST }))}
      />
      {hasQueues && (
        <Switch
          label="Plan around the queues"
          hint="Switch it off if your tickets skip them"
          value={!wished.ignoreQueues}
          onChange={(counted) => request(() => ({ ignoreQueues: !counted }))}
        />
      )}
    </Fold>
  );
}
