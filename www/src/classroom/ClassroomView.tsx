/** The Classroom: a problem on a board, and a solver, a hand or a race at work on it. */

import { computed } from "@preact/signals";
import { Eraser, QrCode } from "lucide-preact";
import type { ComponentType, VNode } from "preact";
import { useState } from "preact/hooks";
import { loadCatalogue } from "../app/catalogue";
import { ViewLinks } from "../app/ViewLinks";
import { Button } from "../ui/buttons";
import { Segments, Switch } from "../ui/fields";
import { BoardView } from "./BoardView";
import "./classroom.css";
import "./board.css";
import { ask } from "./engine";
import { ProblemChoice, ProblemPanel } from "./ProblemPanel";
import { RacePanel, RaceResults } from "./RaceView";
import { ShareDialog } from "./ShareDialog";
import { SolverPanel } from "./SolverPanel";
import { handDay, handFrame, handTour, showsOptimum, verdict } from "./state/optimum";
import { frame, isPlaying, target } from "./state/player";
import {
  type Mode,
  followAddress,
  lesson,
  method,
  mode,
  openFile,
  staged,
  syllabus,
} from "./state/problem";
import { standings } from "./state/race";
import { Transport } from "./Transport";

const MODES: [Mode, string][] = [
  ["hand", "By hand"],
  ["watch", "Watch"],
  ["edit", "Edit"],
  ["race", "Race"],
];

const shown = computed(() => (mode.value === "hand" ? handFrame.value : frame.value));

const sentence = computed(() => {
  const race = standings.value;
  if (mode.value === "edit" && frame.value?.isEnd)
    return `${method.value?.title}: ${frame.value.sentence}`;
  if (mode.value !== "race") return shown.value?.sentence;
  if (!race) return "Each solver runs once for every seed, all under the same limit.";
  return `${race.finished} of ${race.runs} runs are finished.`;
});

function HandPanel(): VNode {
  const days = staged.value?.board.days ?? 1;
  const options = Array.from({ length: days }, (_, day) => [day, `Day ${day + 1}`] as const);
  return (
    <>
      {lesson.value && <p class="question">{lesson.value.question}</p>}
      {days > 1 && (
        <Segments
          label="Add places to"
          value={Math.min(handDay.value, days - 1)}
          options={options}
          onChange={(day) => (handDay.value = day)}
        />
      )}
      <Button icon={Eraser} onClick={() => (handTour.value = [])}>
        Start again
      </Button>
    </>
  );
}

const PANELS: Record<Mode, ComponentType> = {
  watch: SolverPanel,
  hand: HandPanel,
  edit: ProblemPanel,
  race: RacePanel,
};

function Stage(): VNode | null {
  const [board, race] = [staged.value?.board, standings.value];
  if (!board) return null;
  if (mode.value !== "race") return <BoardView board={board} frame={shown.value} />;
  return race?.runners.length ? (
    <RaceResults board={board} now={race} />
  ) : (
    <BoardView board={board} />
  );
}

function Sentence(): VNode {
  const isQuiet = isPlaying.value || target.value !== undefined || mode.value === "race";
  return (
    <p class="sentence" role="status" aria-live={isQuiet ? "off" : "polite"}>
      {sentence.value}
    </p>
  );
}

function Scores(): VNode {
  const [now, best] = [mode.value === "race" ? undefined : shown.value, verdict.value];
  const rows = [
    now && ["Tour", now.worth],
    now && ["Time", now.time],
    now && mode.value !== "hand" && ["Best so far", now.best],
    best && [best.isFinal ? best.title : "Proving…", best.worth],
  ];
  return (
    <dl class="scores">
      {rows.map(
        (row, index) =>
          row && (
            <div key={index}>
              <dt>{row[0]}</dt>
              <dd>{row[1]}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function Optimum(): VNode {
  const setup = staged.value?.setup;
  const isAsMade = setup?.changes.length === 0 && setup.budget === 100 && setup.days === 0;
  return (
    <>
      <Switch
        label="Show the optimum"
        value={showsOptimum.value}
        onChange={(shows) => (showsOptimum.value = shows)}
      />
      {showsOptimum.value && isAsMade && lesson.value && <p>{lesson.value.moral}</p>}
    </>
  );
}

function Classroom(): VNode {
  const [isSharing, setSharing] = useState(false);
  const Panel = PANELS[mode.value];
  return (
    <main
      class="classroom"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        void openFile(event.dataTransfer?.files[0]);
      }}
    >
      <header>
        <h1>Classroom</h1>
        <ProblemChoice />
        <Segments
          label="Activity"
          value={mode.value}
          options={MODES}
          onChange={(next) => (mode.value = next)}
        />
        <Button icon={QrCode} onClick={() => setSharing(true)}>
          Share
        </Button>
        <ViewLinks />
      </header>
      <div class="stage">
        <Scores />
        <Stage />
        <Sentence />
        {mode.value === "watch" && <Transport />}
      </div>
      <section class="side" aria-label="Controls">
        <Panel />
        <Optimum />
      </section>
      {isSharing && <ShareDialog onClose={() => setSharing(false)} />}
    </main>
  );
}

export async function openClassroom(): Promise<ComponentType> {
  loadCatalogue().catch(() => undefined); // Without it, there are only no cities to choose.
  syllabus.value = await ask("syllabus");
  await followAddress();
  addEventListener("hashchange", followAddress);
  return Classroom;
}
