/** Who travels, what the plan aims for, and the ways to add someone. */

import { FileUp, QrCode, Scale, UserRoundPlus, X } from "lucide-preact";
import type { TargetedSubmitEvent, VNode } from "preact";
import type { Aim, Companion, Party, Trip } from "../app/core";
import { companionFrom } from "../app/extras";
import { attempt } from "../app/notices";
import { ShareBar } from "../plan/itinerary/Satisfactions";
import { pushPanel } from "../plan/state/panels";
import { profiles } from "../plan/state/profiles";
import { Button, IconButton } from "../ui/buttons";
import { Segments } from "../ui/fields";
import { FilesField } from "../ui/FilesField";
import { count, line } from "../ui/format";
import { Callout, Row, Section } from "../ui/layout";
import { changeParty, join, receive } from "./changing";

const AIMS = [
  ["sum", "Most overall"],
  ["fair", "Fair"],
  ["min", "Least happy"],
] as const;

const MEANINGS: Record<Aim, string> = {
  sum: "The greatest satisfaction on average, even if someone misses out.",
  fair: "High satisfaction, with little difference between you.",
  min: "As good as it can be for whoever gets the least.",
};

function needs({ access, mustSee = [], never = [], subgroup }: Companion): string {
  const way = access === "wheelchair" ? "Wheelchair" : access === "noStairs" && "No stairs";
  const vetoes = never.length && `${never.length} vetoed`;
  return line(subgroup, way, mustSee.length && count(mustSee.length, "must-see"), vetoes);
}

/** A field with its button. It is emptied once its text has been taken. */
function Entry(props: { label: string; button: string; onText: (text: string) => unknown }): VNode {
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const text = event.currentTarget.querySelector("input")?.value.trim();
    event.currentTarget.reset();
    if (text) props.onText(text);
  };
  return (
    <form class="across" onSubmit={submit}>
      <label class="field">
        <span>{props.label}</span>
        <input type="text" required autocomplete="off" />
      </label>
      <Button>{props.button}</Button>
    </form>
  );
}

export function Replies(): VNode {
  const open = async (files: File[]): Promise<void> => {
    for (const file of files) await receive(file.name, file);
  };
  return (
    <Section title="A reply has come">
      <Entry
        label="Paste its link"
        button="Add reply"
        onText={(link) => receive("The link", link)}
      />
      <div class="wrap">
        <span class="button picker">
          <FileUp size={17} /> Open its file
          <FilesField label="Companions' files" onFiles={open} />
        </span>
      </div>
    </Section>
  );
}

function Roll({ trip, party }: { trip: Trip; party: Party }): VNode {
  const { members, objective = "fair", agreed = {} } = party;
  const leave = (gone: Companion): Promise<void> =>
    changeParty((now) => ({ members: now.members.filter(({ name }) => name !== gone.name) }));
  return (
    <>
      <ul aria-label="Members" class="members">
        {members.map((member) => {
          const share = trip.itinerary.members?.find(({ name }) => name === member.name);
          const open = (): void => pushPanel({ is: "party", member: member.name });
          return (
            <Row key={member.name} title={member.name} detail={needs(member)} onClick={open}>
              {share && <ShareBar {...share} />}
              <IconButton
                icon={X}
                label={`Remove ${member.name}`}
                disabled={member.organiser}
                onClick={() => leave(member)}
              />
            </Row>
          );
        })}
      </ul>
      {Object.keys(agreed).length > 0 ? (
        <Callout>
          <p>The plan follows the compromise that you chose.</p>
          <div class="wrap">
            <Button onClick={() => changeParty(() => ({ agreed: {} }))}>Set it aside</Button>
          </div>
        </Callout>
      ) : (
        <>
          <Segments
            label="Plan for"
            value={objective}
            options={AIMS}
            onChange={(objective) => changeParty(() => ({ objective }))}
          />
          <p class="soft">{MEANINGS[objective]}</p>
        </>
      )}
    </>
  );
}

export function Members({ trip }: { trip: Trip }): VNode {
  const party = trip.request.group;
  const isIn = (name?: string): boolean => Boolean(party?.members.some((one) => one.name === name));
  const others = profiles.value.filter(({ name }) => name !== trip.profile.name && !isIn(name));
  const addByName = async (name: string): Promise<void> => {
    const planned = isIn(name) || join({ name });
    pushPanel({ is: "party", member: name });
    await planned;
  };
  return (
    <>
      {party ? (
        <Roll {...{ trip, party }} />
      ) : (
        <p>Add the people you travel with. The plan then weighs everyone's tastes and needs.</p>
      )}
      <div class="wrap">
        <Button
          look="primary"
          icon={QrCode}
          onClick={() => pushPanel({ is: "party", page: "invite" })}
        >
          Invite by link
        </Button>
        {party && (
          <Button icon={Scale} onClick={() => pushPanel({ is: "party", page: "decide" })}>
            Decide together
          </Button>
        )}
      </div>
      <Section title="Add someone here">
        {others.length > 0 && (
          <div class="wrap" role="group" aria-label="Saved profiles">
            {others.map((profile) => (
              <Button
                key={profile.name}
                icon={UserRoundPlus}
                label={`Add ${profile.name}`}
                onClick={() => attempt(() => join(companionFrom(profile)))}
              >
                {profile.name}
              </Button>
            ))}
          </div>
        )}
        <Entry label="Their name" button="Add" onText={(name) => attempt(() => addByName(name))} />
      </Section>
      <Replies />
    </>
  );
}
