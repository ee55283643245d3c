/** A first guess from a friend's tastes: a profile on this device, or the one in their link. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Lesson, type Profile, lessonsOfFriend, profileOfLink } from "../app/extras";
import { attempt } from "../app/notices";
import { profiles } from "../plan/state/profiles";
import { trip } from "../plan/state/trip";
import { Row, Section } from "../ui/layout";
import { Offer } from "./Offer";

export function FriendPanel(): VNode {
  const [lessons, setLessons] = useState<Lesson[]>();
  const others = profiles.value.filter(({ name }) => name !== trip.value?.profile.name);
  const read = (name: string, friend: () => Profile): Promise<void> => {
    setLessons(undefined);
    return attempt(() => setLessons(lessonsOfFriend(name, friend())));
  };
  const onLink = (link: string): unknown =>
    link.trim() && read("your friend", () => profileOfLink(link.split("#trip=").at(-1) ?? ""));
  return (
    <>
      <p class="soft">Their tastes are a first guess for whatever you have given no stars.</p>
      <label class="field">
        <span>A link to a trip that they shared</span>
        <input type="url" onChange={({ currentTarget }) => onLink(currentTarget.value)} />
      </label>
      {others.length > 0 && (
        <Section title="Or a profile on this device">
          <ul>
            {others.map((friend) => (
              <Row
                key={friend.name}
                title={friend.name ?? ""}
                onClick={() => read(friend.name ?? "", () => friend)}
              />
            ))}
          </ul>
        </Section>
      )}
      {lessons && (
        <Offer
          lessons={lessons}
          remarks={lessons.length > 0 ? [] : ["They like all things alike."]}
        />
      )}
    </>
  );
}
