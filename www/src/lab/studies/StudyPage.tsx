/** One study: its link, its answer files and what they show. */

import { Download, FileUp, Link, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import {
  type Effect,
  type EffectSize,
  type KeptStudy,
  type StudyReport,
  studyReport,
  writeStudy,
  writeStudyLink,
} from "../../app/extras";
import { notify } from "../../app/notices";
import { Button, IconButton } from "../../ui/buttons";
import { saveFile } from "../../ui/files";
import { FilesField } from "../../ui/FilesField";
import { count } from "../../ui/format";
import { Callout, Fold, Section } from "../../ui/layout";
import { LinkToSend } from "../../ui/LinkToSend";
import { MEANINGS } from "./NewStudy";
import { type Shelved, addAnswers, remarks, remove } from "./shelf";

const signed = new Intl.NumberFormat("en-GB", {
  signDisplay: "exceptZero",
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});

function chance(p: number): string {
  return p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`;
}

/** On a scale of its own, with no effect in the middle. */
function Interval({ value, low, high }: EffectSize): VNode {
  const x = (at: number): number => (50 * at) / Math.max(2, -low, high);
  return (
    <svg class="interval" viewBox="-56 -9 112 18" aria-hidden="true">
      <path class="axis" d="M-54 0H54M0 -8V8" />
      <path d={`M${x(low)} 0H${x(high)}`} />
      <circle cx={x(value)} r={3} />
    </svg>
  );
}

function EffectRow({ effect, kept }: { effect: Effect; kept: KeptStudy }): VNode {
  const { measure, size, adjustedP, higher } = effect;
  const verdict = higher == null ? "No clear difference" : `Higher for ${kept.variants[higher]}`;
  return (
    <li class={higher == null ? "" : "clear"}>
      <span class="grow">
        <span class="name">{measure}</span>
        <small>{size ? `${verdict}, ${chance(adjustedP ?? 1)}` : "Too few answers so far"}</small>
      </span>
      {size && (
        <>
          <Interval {...size} />
          <span class="figures">
            {signed.format(size.value)}
            <small>
              {signed.format(size.low)} to {signed.format(size.high)}
            </small>
          </span>
        </>
      )}
    </li>
  );
}

function Findings({ kept, report }: { kept: KeptStudy; report: StudyReport }): VNode {
  const [[first, second], [one, other]] = [kept.variants, report.split];
  const isPaired = kept.study.design === "sideBySide";
  const split = `${isPaired ? "On the left" : "The split"}: ${first} ${one}, ${second} ${other} (${chance(report.splitP)}).`;
  return (
    <Section title={`Results from ${count(report.participants, "participant")}`}>
      <ul class="effects" aria-label="Effects">
        {report.effects.map((effect, index) => (
          <EffectRow key={index} {...{ effect, kept }} />
        ))}
      </ul>
      <p class="soft">
        {isPaired
          ? `From −2, clearly ${first}, to +2, clearly ${second},`
          : `Each effect is ${second} less ${first},`}{" "}
        with a 95% confidence interval. Each p allows for the number of measures. Fix the number of
        participants beforehand: stopping at the first clear result makes false ones likelier.
      </p>
      <Callout warning={!report.isSplitFair}>
        <p>
          {split}{" "}
          {report.isSplitFair
            ? "That is as even as chance makes it."
            : "That is too uneven for chance: answers may be missing from one side, so distrust the effects."}
        </p>
      </Callout>
      <div class="wrap">
        <Button
          icon={Download}
          onClick={() => saveFile("participants.csv", "text/csv", report.table)}
        >
          Table of participants
        </Button>
      </div>
    </Section>
  );
}

export function StudyPage(shelved: Shelved): VNode {
  const { id, kept, answers } = shelved;
  const report = useMemo(() => studyReport(kept, answers), [kept, answers]);
  const link = useMemo(() => writeStudyLink(kept.study), [kept]);
  const discard = (): void =>
    notify({
      text: "The study and its answers are deleted.",
      lasting: true,
      action: { label: "Undo", run: remove(shelved) },
    });
  return (
    <section class="stack study-page" aria-label={kept.study.title}>
      <div class="heading">
        <div class="grow">
          <h2>{kept.study.title}</h2>
          <p class="soft">
            {kept.variants.join(" against ")}. {MEANINGS[kept.study.design]}
          </p>
        </div>
        <IconButton icon={Trash2} label="Delete this study" onClick={discard} />
      </div>
      <Fold title="Invite participants" icon={Link} open={answers.length === 0}>
        <LinkToSend label="Link for participants" fragment={`#study=${link}`}>
          <Button
            icon={Download}
            onClick={() => saveFile(`study-${id}.json`, "application/json", writeStudy(kept))}
          >
            Save the study
          </Button>
        </LinkToSend>
        <p class="soft">
          The link does not say which itinerary is whose. Only this device and the saved study know
          that.
        </p>
      </Fold>
      <div class="drop picker">
        <FileUp size={24} />
        <span class="grow">
          <span class="name">Choose answer files, or drop them here</span>
          <small>A participant is counted once, however often their file is added</small>
        </span>
        <FilesField label="Answer files" onFiles={(files) => addAnswers(id, files)} />
      </div>
      {remarks.value.length > 0 && (
        <Callout warning>
          <ul role="alert">
            {remarks.value.map((text, index) => (
              <li key={index}>{text}</li>
            ))}
          </ul>
        </Callout>
      )}
      {report.participants > 0 && <Findings {...{ kept, report }} />}
    </section>
  );
}
