/** What a companion fills in on their own phone. It opens no city, and stores nothing. */

import { Download } from "lucide-preact";
import type { ComponentType, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Companion } from "../app/core";
import {
  type Invitation,
  readInvitation,
  startExtras,
  writeCompanionFile,
  writeCompanionLink,
} from "../app/extras";
import { attempt } from "../app/notices";
import { InterestStars } from "../plan/InterestStars";
import { Button } from "../ui/buttons";
import { saveFile } from "../ui/files";
import { Section } from "../ui/layout";
import { Letter, viewOfLink } from "../ui/Letter";
import { LinkToSend } from "../ui/LinkToSend";
import { Cares, Needs, Verdicts } from "./fields";
import "./party.css";

function Reply(props: { member: Companion; link: string; onBack: () => void }): VNode {
  const { member, link } = props;
  const save = (): void =>
    saveFile(`${member.name} - wishes.json`, "application/json", writeCompanionFile(member));
  return (
    <>
      <p>Let the organiser scan this code, or send them the link or the file.</p>
      <LinkToSend label="Your reply" fragment={`#companion=${link}`}>
        <Button icon={Download} onClick={save}>
          Save as a file
        </Button>
      </LinkToSend>
      <div class="wrap">
        <Button look="quiet" onClick={props.onBack}>
          Change my wishes
        </Button>
      </div>
    </>
  );
}

function Invited({ sent }: { sent: Invitation }): VNode {
  const [member, setMember] = useState<Companion>({ name: "", pace: "normal" });
  const [link, setLink] = useState<string>();
  const onChange = (part: Partial<Companion>): void => setMember((old) => ({ ...old, ...part }));
  const finish = (event: Event): void => {
    event.preventDefault();
    void attempt(() => setLink(writeCompanionLink(member)));
    scrollTo(0, 0);
  };
  return (
    <Letter title={`Your wishes for ${sent.trip}`}>
      {link ? (
        <Reply {...{ member, link }} onBack={() => setLink(undefined)} />
      ) : (
        <form class="stack" onSubmit={finish}>
          <p>Say what you like and need. Your answers go only where you send them.</p>
          <label class="field">
            <span>Your name</span>
            <input
              required
              maxLength={60}
              autocomplete="given-name"
              value={member.name}
              onInput={({ currentTarget }) => onChange({ name: currentTarget.value })}
            />
          </label>
          <InterestStars
            interests={member.interests}
            onRate={(category, stars) =>
              onChange({ interests: { ...member.interests, [category]: stars } })
            }
          />
          <Needs {...{ member, onChange }} />
          {sent.places.length > 0 && (
            <Section title="Places that are being considered">
              <Verdicts {...{ member, onChange }} places={sent.places} />
            </Section>
          )}
          <Cares {...{ member, onChange }} />
          <Button look="primary">Make my reply</Button>
        </form>
      )}
    </Letter>
  );
}

export async function openInvitation(): Promise<ComponentType> {
  await startExtras();
  return viewOfLink(readInvitation, Invited);
}
