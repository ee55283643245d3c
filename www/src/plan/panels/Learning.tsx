/** The parts of the Interests panel that are not stars: first guesses, and what has been learned. */

import { Camera, Lightbulb, UserRoundPlus, UsersRound, X } from "lucide-preact";
import type { VNode } from "preact";
import {
  type AgeBand,
  type Lesson,
  type PartyKind,
  type Profile,
  whatIsLearned,
} from "../../app/core";
import { Button, IconButton } from "../../ui/buttons";
import { Select } from "../../ui/fields";
import { count, line } from "../../ui/format";
import { Fold, Row, Section } from "../../ui/layout";
import { city } from "../state/city";
import { prefer } from "../state/editing";
import { pushPanel } from "../state/panels";

const PARTIES: [PartyKind | undefined, string][] = [
  [undefined, "Not said"],
  ["solo", "On my own"],
  ["couple", "A couple"],
  ["family", "With children"],
  ["friends", "Friends"],
];

const AGES: [AgeBand | undefined, string][] = [
  [undefined, "Not said"],
  ["0-17", "Under 18"],
  ["18-29", "18 to 29"],
  ["30-44", "30 to 44"],
  ["45-64", "45 to 64"],
  ["65+", "65 or over"],
];

/** Shown only where the city's reviews tell of any. */
export function Activities({ profile }: { profile: Profile }): VNode | null {
  const offered = city.value?.activities ?? [];
  if (offered.length === 0) return null;
  return (
    <Section title="What you like to do">
      <div class="wrap">
        {offered.map(([activity, label]) => {
          const isLiked = profile.activities?.includes(activity) ?? false;
          const toggle = ({ activities = [] }: Profile): Partial<Profile> => ({
            activities: [
              ...activities.filter((old) => old !== activity),
              ...(isLiked ? [] : [activity]),
            ],
          });
          return (
            <Button key={activity} look="chip" pressed={isLiked} onClick={() => prefer(toggle)}>
              {label}
            </Button>
          );
        })}
      </div>
    </Section>
  );
}

export function FirstGuess({ profile: { party, age } }: { profile: Profile }): VNode {
  const said = line(
    party && PARTIES.find(([kind]) => kind === party)?.[1],
    age && AGES.find(([band]) => band === age)?.[1],
  );
  return (
    <>
      <ul>
        {" "}
        <Row
          lead={<Camera size={20} />}
          title="Learn from my photos or tracks"
          detail="They stay on this device"
          onClick={() => pushPanel({ is: "extra", which: "travels" })}
        />
      </ul>
      <Fold title="Not sure what you like?" icon={UsersRound} state={said}>
        <div class="across">
          <Select
            label="Travelling as"
            value={party}
            options={PARTIES}
            onChange={(party) => prefer(() => ({ party }))}
          />
          <Select
            label="Age"
            value={age}
            options={AGES}
            onChange={(age) => prefer(() => ({ age }))}
          />
        </div>
        <p class="soft">A first guess for whatever you have given no stars.</p>
        <ul>
          <Row
            lead={<UserRoundPlus size={20} />}
            title="Start from a friend's profile"
            onClick={() => pushPanel({ is: "extra", which: "friend" })}
          />
        </ul>
      </Fold>
    </>
  );
}

const keyOf = ({ source, about, place, topic }: Lesson): string =>
  JSON.stringify([source, about, place, topic]);

export function Lessons({ profile }: { profile: Profile }): VNode {
  const { more, less, lessons: texts } = whatIsLearned(profile);
  const lessons = profile.lessons ?? [];
  const forget = (lesson: Lesson): unknown =>
    prefer((old) => ({ lessons: old.lessons?.filter((other) => keyOf(other) !== keyOf(lesson)) }));
  const rows = lessons.map((lesson, index) => (
    <Row key={index} title={texts[index] ?? ""}>
      <IconButton icon={X} label={`Forget: ${texts[index]}`} onClick={() => forget(lesson)} />
    </Row>
  ));
  const state = lessons.length > 0 ? count(lessons.length, "thing") : undefined;
  return (
    <Fold title="What Flaneur has learned" icon={Lightbulb} state={state}>
      {more.length > 0 && (
        <p>
          <strong>More:</strong> {more.join(", ")}
        </p>
      )}
      {less.length > 0 && (
        <p>
          <strong>Less:</strong> {less.join(", ")}
        </p>
      )}
      <p class="soft">Your ratings, removals and time spent improve the next plan.</p>
      {rows.length > 0 && <ul aria-label="Lessons">{rows.reverse()}</ul>}
      {rows.length > 1 && (
        <Button onClick={() => prefer(() => ({ lessons: [] }))}>Forget all of it</Button>
      )}
    </Fold>
  );
}
