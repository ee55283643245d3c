/** The decision table: everyone's ratings beside a proposal, and who accepts it. */

import { Check } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Companion, Trip } from "../app/core";
import { type Compromise, type Opinion, decisionTable } from "../app/extras";
import { topicLabel } from "../plan/Glyph";
import { NEUTRAL } from "../plan/InterestStars";
import { Button } from "../ui/buttons";
import { Segments } from "../ui/fields";
import { Section } from "../ui/layout";
import { changeMember, changeParty } from "./changing";

const RULES = [
  ["average", "Average"],
  ["median", "Median"],
  ["random", "By lot"],
  ["strategyProof", "No bluff"],
] as const;

const MEANINGS: Record<Compromise, string> = {
  average: "The mean of your stars. Those who care more count for more.",
  median: "The middle rating. Those who care more count for more.",
  random: "For each line, one of you is drawn. Those who care more are drawn more often.",
  strategyProof: "Strategy-proof: nobody gains by exaggerating, or by claiming to care.",
};

function Cell({ stars, cares }: Opinion): VNode {
  const [look, mark, words] =
    cares > NEUTRAL ? ["keen", "!", "cares a lot"] : ["mild", "~", "cares a little"];
  if (cares === NEUTRAL) return <td>{Number(stars.toFixed(1))}</td>;
  return (
    <td class={look}>
      {Number(stars.toFixed(1))}
      <span aria-hidden="true">{mark}</span>
      <span class="spoken">, {words}</span>
    </td>
  );
}

export function Decide({ trip }: { trip: Trip }): VNode | null {
  const { members, rows, proposals } = decisionTable(trip);
  const [rule, setRule] = useState(proposals.find(({ applied }) => applied)?.rule ?? "average");
  const proposal = proposals.find((proposal) => proposal.rule === rule);
  if (!proposal) return null;
  const { key, interests, acceptedBy, applied } = proposal;
  const toggle = ({ name, accepts = [] }: Companion): Promise<void> => {
    const others = accepts.filter((old) => old !== key && proposals.some((one) => one.key === old));
    return changeMember(
      name,
      { accepts: accepts.includes(key) ? others : [...others, key] },
      false,
    );
  };
  return (
    <>
      <Segments label="Compromise" value={rule} options={RULES} onChange={setRule} />
      <p class="soft">{MEANINGS[rule]}</p>
      <div class="decision" tabIndex={0} role="region" aria-label="Everyone's stars">
        <table>
          <thead>
            <tr>
              <td />
              <th scope="col" class="proposed">
                Proposal
              </th>
              {members.map((name) => (
                <th key={name} scope="col" title={name}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ category, opinions }) => (
              <tr key={category}>
                <th scope="row">{topicLabel(category)}</th>
                <td class="proposed">{interests[category]?.toFixed(1)}</td>
                {opinions.map((opinion, index) => (
                  <Cell key={index} {...opinion} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="soft">Stars from 0 to 5. ! cares a lot, ~ cares a little.</p>
      <Section title={`Accepted by ${acceptedBy.length} of ${members.length}`}>
        <div class="wrap">
          {trip.request.group?.members.map((member) => {
            const accepts = acceptedBy.includes(member.name);
            return (
              <Button
                key={member.name}
                label={`${member.name} accepts`}
                icon={accepts ? Check : undefined}
                pressed={accepts}
                onClick={() => toggle(member)}
              >
                {member.name}
              </Button>
            );
          })}
        </div>
      </Section>
      <Button
        look="primary"
        disabled={applied}
        onClick={() => changeParty(() => ({ agreed: interests }))}
      >
        {applied ? "The plan follows this" : "Plan with this"}
      </Button>
    </>
  );
}
