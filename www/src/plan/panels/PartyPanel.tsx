/** Travelling together. Its panels are loaded when first opened, or when a companion's link is. */

import type { VNode } from "preact";
import type { Trip } from "../../app/core";
import { attempt } from "../../app/notices";
import { Callout } from "../../ui/layout";
import { useAnswer } from "../../ui/useAnswer";
import type { PartyPage } from "../state/panels";
import { Pane } from "./Pane";

const TITLES = { invite: "Invite a companion", decide: "Decide together" };

async function load(): Promise<typeof import("../../party")> {
  const party = await import("../../party");
  await party.startExtras();
  return party;
}

export function PartyPanel(props: PartyPage & { trip: Trip }): VNode {
  const { value: party, error } = useAnswer(load, []);
  return (
    <Pane title={props.page ? TITLES[props.page] : (props.member ?? "Travel together")}>
      {party && <party.PartyPages {...props} />}
      {!party && !error && <progress aria-label="Loading" />}
      {error && (
        <Callout warning>
          <p role="alert">This needs a connection the first time. {error}</p>
        </Callout>
      )}
    </Pane>
  );
}

/** Adds the companion whose link the page was opened with to the trip on screen. */
export function takeCompanionLinks(): void {
  const take = (): void => {
    const link = location.hash;
    if (!link.startsWith("#companion=")) return;
    history.replaceState(null, "", location.pathname + location.search);
    void attempt(async () => (await load()).receive("The link", link));
  };
  addEventListener("hashchange", take);
  take();
}
