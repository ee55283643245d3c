import { UserRound } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Profile, Trip } from "../../app/core";
import { notify } from "../../app/notices";
import { Button } from "../../ui/buttons";
import { Input, Segments, Select } from "../../ui/fields";
import { Fold } from "../../ui/layout";
import { InterestStars, PACES } from "../InterestStars";
import { summary } from "../itinerary/ItineraryPane";
import { prefer, switchProfile } from "../state/editing";
import { deleteProfile, profiles, saveProfile, usualProfile } from "../state/profiles";
import { Activities, FirstGuess, Lessons } from "./Learning";
import { Pane } from "./Pane";

function Profiles({ profile }: { profile: Profile }): VNode {
  const [name, setName] = useState("");
  const isStored = (name?: string): boolean => profiles.value.some((other) => other.name === name);
  const all = isStored(profile.name) ? profiles.value : [profile, ...profiles.value];
  const create = (): void => {
    const made = { ...profile, name: name.trim() };
    if (!made.name) return notify({ text: "Give the new profile a name." });
    if (isStored(made.name)) return notify({ text: `"${made.name}" is a profile already.` });
    saveProfile(made);
    setName("");
    void switchProfile(made);
  };
  const remove = (): void => {
    deleteProfile(profile);
    void switchProfile(usualProfile());
    const run = (): void => saveProfile(profile);
    notify({ text: `Deleted the profile "${profile.name}".`, action: { label: "Undo", run } });
  };
  return (
    <Fold title="Profiles" icon={UserRound} state={`Planning for: ${profile.name}`}>
      <div class="across">
        <Select
          label="Profile"
          value={profile.name}
          options={all.map(({ name }) => [name, name ?? ""])}
          onChange={(name) => switchProfile(all.find((one) => one.name === name) ?? profile)}
        />
        <Button disabled={!isStored(profile.name)} onClick={remove}>
          Delete
        </Button>
      </div>
      <div class="across">
        <Input label="New profile" placeholder="With the kids" value={name} onChange={setName} />
        <Button onClick={create}>Create</Button>
      </div>
      <p class="soft">A profile keeps your interests, pace and access needs on this device.</p>
    </Fold>
  );
}

export function InterestsPanel({ trip }: { trip: Trip }): VNode {
  const { profile } = trip;
  return (
    <Pane title="Interests" subtitle={summary(trip)}>
      <InterestStars
        interests={profile.interests}
        onRate={(category, stars) =>
          prefer(({ interests }) => ({ interests: { ...interests, [category]: stars } }))
        }
      />
      <Segments
        label="Pace"
        value={profile.pace ?? "normal"}
        options={PACES}
        onChange={(pace) => prefer(() => ({ pace }))}
      />
      <Activities profile={profile} />
      <FirstGuess profile={profile} />
      <Lessons profile={profile} />
      <Profiles profile={profile} />
    </Pane>
  );
}
