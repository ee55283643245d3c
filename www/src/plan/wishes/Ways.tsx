import { Trees } from "lucide-preact";
import type { VNode } from "preact";
import type { Charm, Request } from "../../app/core";
import { Segments, Select } from "../../ui/fields";
import { Fold } from "../../ui/layout";
import { request } from "../state/editing";

const CHARMS: [Charm | undefined, string][] = [
  [undefined, "The quickest"],
  ["beautiful", "Beautiful"],
  ["quiet", "Quiet"],
  ["happy", "Beautiful and quiet"],
  ["scenic", "Scenic"],
  ["safe", "Well lit and safe"],
  ["covered", "Under cover"],
];

const DETOURS = [
  [0.1, "10%"],
  [0.25, "25%"],
  [0.5, "50%"],
] as const;

export function Ways({ wished: { ways } }: { wished: Request }): VNode {
  const state = CHARMS.find(([charm]) => charm === ways?.prefer)?.[1];
  return (
    <Fold title="Pleasant ways" icon={Trees} state={state}>
      <Select
        label="Streets to walk"
        value={ways?.prefer}
        options={CHARMS}
        onChange={(prefer) => request(() => ({ ways: prefer && { ...ways, prefer } }))}
      />
      {ways && (
        <Segments
          label="Longest detour"
          value={ways.detour ?? 0.25}
          options={DETOURS}
          onChange={(detour) => request(() => ({ ways: { ...ways, detour } }))}
        />
      )}
      {ways?.prefer === "safe" && (
        <p class="soft">
          Judged from mapped lighting and any incidents in the city's data. It is no guarantee.
        </p>
      )}
    </Fold>
  );
}
