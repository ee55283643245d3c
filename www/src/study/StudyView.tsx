/** Taking part in a study: consent, the situations one by one, and a file to send back. */

import { Download } from "lucide-preact";
import type { ComponentType, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import {
  type Study,
  type StudyLayout,
  type StudyTask,
  type TaskAnswer,
  readStudyLink,
  startExtras,
  studyId,
  studySitting,
  writeAnswers,
} from "../app/extras";
import { attempt } from "../app/notices";
import { Button } from "../ui/buttons";
import { Segments } from "../ui/fields";
import { saveFile } from "../ui/files";
import { count } from "../ui/format";
import { Callout } from "../ui/layout";
import { Letter, viewOfLink } from "../ui/Letter";
import { ExhibitView } from "./ExhibitView";
import { type Participation, consent, keep, participationIn } from "./record";
import "./study.css";

const PREFERENCE = ["Clearly A", "Rather A", "The same", "Rather B", "Clearly B"];
const AGREEMENT = ["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"];

function Consent({ study, onAgree }: { study: Study; onAgree: () => void }): VNode {
  const struck = study.design === "sideBySide" ? "" : ", how many stops you would skip";
  return (
    <>
      <p class="as-typed">{study.consent}</p>
      <Callout>
        <p>
          You will see {count(study.tasks.length, "situation")}, with{" "}
          {count(study.questions.length, "question")} on each.
        </p>
        <p>
          This page records your answers{struck} and the time that you take, under a random number.
          They stay on this device until you yourself send the file. Nothing else that you do in
          Flaneur is recorded, and you can withdraw at any time.
        </p>
      </Callout>
      <div class="wrap">
        <Button look="primary" onClick={onAgree}>
          I agree to take part
        </Button>
        <a class="button" href="#plan">
          No, thank you
        </a>
      </div>
    </>
  );
}

interface TaskProps {
  task: StudyTask;
  layout: StudyLayout;
  questions: string[];
  onAnswer: (answer: TaskAnswer) => void;
}

function Task({ task: { situation, exhibits }, layout, questions, onAnswer }: TaskProps): VNode {
  const [began] = useState(() => performance.now());
  const [ratings, setRatings] = useState(questions.map(() => 0));
  const [struck, setStruck] = useState<string[]>([]);
  const isPair = exhibits.length > 1;
  const strike = (stop: string): void =>
    setStruck(struck.includes(stop) ? struck.filter((one) => one !== stop) : [...struck, stop]);
  const seconds = (): number => Math.round((performance.now() - began) / 1000);
  return (
    <>
      <p class="name">
        {situation} {!isPair && "Mark any stops that you would skip."}
      </p>
      <div class="exhibits">
        {exhibits.map((exhibit, side) => (
          <ExhibitView
            key={side}
            label={isPair ? `Plan ${"AB"[side]}` : "The plan"}
            {...{ exhibit, layout, struck }}
            onStrike={isPair ? undefined : strike}
          />
        ))}
      </div>
      <div class="questions stack">
        <h3>{isPair ? "Of which plan is this more true?" : "Do you agree?"}</h3>
        {questions.map((question, index) => (
          <Segments
            key={index}
            label={question}
            value={ratings[index]}
            options={(isPair ? PREFERENCE : AGREEMENT).map((text, at) => [at + 1, text] as const)}
            onChange={(rating = 0) =>
              setRatings(ratings.map((old, at) => (at === index ? rating : old)))
            }
          />
        ))}
        <Button
          look="primary"
          disabled={ratings.includes(0)}
          onClick={() => onAnswer({ ratings, seconds: seconds(), skipped: struck.length })}
        >
          Next
        </Button>
      </div>
    </>
  );
}

function Thanks({ study, participant, tasks }: Participation & { study: Study }): VNode {
  const save = (): void =>
    saveFile(
      `answers-${participant.slice(0, 8)}.json`,
      "application/json",
      writeAnswers(study, participant, tasks),
    );
  return (
    <>
      <h2>Thank you</h2>
      <p>Nothing has been sent. Save your answers, and send the file to whoever invited you.</p>
      <div class="wrap">
        <Button look="primary" icon={Download} onClick={() => attempt(save)}>
          Save my answers
        </Button>
      </div>
    </>
  );
}

function Participating({ sent: study }: { sent: Study }): VNode {
  const id = useMemo(() => studyId(study), []);
  const [mine, setMine] = useState(() => participationIn(id));
  const sitting = useMemo(() => mine && studySitting(study, mine.participant), [mine?.participant]);
  const record = (next: Participation | undefined): void => {
    keep(id, next);
    setMine(next);
    scrollTo(0, 0);
  };
  if (!mine || !sitting) {
    return (
      <Letter title={study.title}>
        <Consent study={study} onAgree={() => record(consent(id))} />
      </Letter>
    );
  }
  const done = mine.tasks.length;
  const task = sitting.tasks[done];
  return (
    <Letter title={study.title} wide={task && task.exhibits.length > 1}>
      {task ? (
        <>
          <p class="soft" role="status">
            Situation {done + 1} of {sitting.tasks.length}
          </p>
          <Task
            key={done}
            {...{ task, layout: sitting.layout, questions: study.questions }}
            onAnswer={(answer) => record({ ...mine, tasks: [...mine.tasks, answer] })}
          />
        </>
      ) : (
        <Thanks study={study} {...mine} />
      )}
      <div class="wrap">
        <Button look="quiet" onClick={() => record(undefined)}>
          Withdraw and erase my answers
        </Button>
      </div>
    </Letter>
  );
}

export async function openStudy(): Promise<ComponentType> {
  await startExtras();
  return viewOfLink(readStudyLink, Participating);
}
