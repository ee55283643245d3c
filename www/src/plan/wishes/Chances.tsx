import { Gauge } from "lucide-preact";
import type { VNode } from "preact";
import type { Request } from "../../app/core";
import { Segments, Switch } from "../../ui/fields";
import { percent } from "../../ui/format";
import { Fold } from "../../ui/layout";
import { adjust, request } from "../state/editing";

const LEAST = [undefined, 0.8, 0.9, 0.95].map(
  (chance) => [chance, chance ? percent(chance) : "Any"] as const,
);

export function Chances({ wished: { uncertainty } }: { wished: Request }): VNode {
  const least = uncertainty?.leastChance ?? undefined;
  const state = least ? `At least ${percent(least)}` : uncertainty ? "Chances shown" : "As planned";
  return (
    <Fold title="Keeping to time" icon={Gauge} state={state}>
      <Switch
        label="Show my chances"
        hint="Of finishing on time, and of making each booking"
        value={Boolean(uncertainty)}
        onChange={(shown) => adjust({ uncertainty: shown ? {} : undefined })}
      />
      {uncertainty && (
        <Segments
          label="Least chance"
          value={least}
          options={LEAST}
          onChange={(leastChance) =>
            request(() => ({ uncertainty: { ...uncertainty, leastChance } }))
          }
        />
      )}
    </Fold>
  );
}
