import type { VNode } from "preact";
import { Select } from "../../ui/fields";
import { useAnswer } from "../../ui/useAnswer";
import { request } from "../state/editing";

async function listMethods() {
  const extras = await import("../../app/extras");
  await extras.startExtras();
  return extras.methods();
}

/** The list is in the second module, which is not fetched until `wanted`. */
export function MethodChoice(props: { method?: string | null; wanted: boolean }): VNode {
  const { value: cards, error } = useAnswer(
    () => (props.wanted ? listMethods() : undefined),
    [props.wanted],
  );
  const chosen = props.method ?? "";
  const names = cards?.map(({ name }) => name) ?? (chosen ? [chosen] : []);
  const about = error ?? cards?.find(({ name }) => name === chosen)?.summary;
  return (
    <>
      <Select
        label="Method"
        value={chosen}
        options={[["", "None"], ...names.map((name) => [name, name] as const)]}
        onChange={(method) => request(() => ({ method: method || undefined }))}
      />
      {about && <p class="soft">{about}</p>}
    </>
  );
}
