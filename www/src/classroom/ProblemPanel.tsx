/** Choosing a problem and changing it. */

import { Dices, Plus, Trash2, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { cities } from "../app/catalogue";
import { Button } from "../ui/buttons";
import { Amount, Segments, Select, Switch } from "../ui/fields";
import { HEIGHT, WIDTH } from "./drawing";
import type { Source } from "./engine";
import { Slider } from "../ui/Slider";
import { choose, edit, openFile, restage, selected, staged, syllabus } from "./state/problem";

const DAYS = [1, 2, 3, 4].map((days) => [days, String(days)] as const);

function keyOf(source: Source): string {
  if ("lesson" in source) return `lesson ${source.lesson}`;
  if ("city" in source) return `city ${source.city.id}`;
  return "random" in source ? "random" : "file";
}

export function ProblemChoice(): VNode | null {
  const now = staged.value?.setup.source;
  if (!now) return null;
  const offers: [Source, string][] = [
    ...(syllabus.value?.lessons ?? []).map(({ title }, lesson): [Source, string] => [
      { lesson },
      title,
    ]),
    [{ random: { places: 50, seed: 1, windows: false } }, "Random places"],
    ...cities.value.map(({ id, name }): [Source, string] => [{ city: { id, places: 20 } }, name]),
  ];
  if ("file" in now) offers.push([now, "Your file"]);
  const pick = (key: string): unknown =>
    choose(offers.find(([source]) => keyOf(source) === key)?.[0] ?? now);
  return (
    <Select
      label="Problem"
      value={keyOf(now)}
      options={offers.map(([source, title]) => [keyOf(source), title] as const)}
      onChange={pick}
    />
  );
}

function SourceSettings({ source }: { source: Source }): VNode | null {
  if ("city" in source) {
    const resize = (places: number): unknown => choose({ city: { ...source.city, places } });
    return (
      <Slider label="Places" value={source.city.places} least={3} most={200} onChange={resize} />
    );
  }
  if (!("random" in source)) return null;
  const { random } = source;
  const redraw = (change: Partial<typeof random>): unknown =>
    choose({ random: { ...random, ...change } });
  return (
    <>
      <Slider
        label="Places"
        value={random.places}
        least={3}
        most={300}
        onChange={(places) => redraw({ places })}
      />
      <Switch
        label="Time windows"
        value={random.windows}
        onChange={(windows) => redraw({ windows })}
      />
      <div class="across">
        <Amount
          label="Layout"
          required
          max={2 ** 32 - 2}
          value={random.seed}
          onChange={(seed) => redraw({ seed })}
        />
        <Button icon={Dices} onClick={() => redraw({ seed: random.seed + 1 })}>
          Another
        </Button>
      </div>
    </>
  );
}

function SelectedPlace(): VNode {
  const [place, board] = [selected.value ?? -1, staged.value?.board];
  const pin = board?.pins[place];
  if (!pin || pin.isTerminal) {
    return (
      <p>
        {board?.isMovable
          ? "Drag a place, tap one to rescore it, or tap an empty spot to add one."
          : "Tap a place to rescore it."}
      </p>
    );
  }
  const remove = (): unknown => {
    selected.value = undefined;
    return edit({ remove: { place } });
  };
  return (
    <>
      <Slider
        key={place}
        label={`Score of ${pin.label}`}
        value={pin.score}
        least={0}
        most={Math.max(100, pin.score)}
        hint={pin.description}
        onChange={(score) => edit({ rescore: { place, score } })}
      />
      <Button icon={Trash2} disabled={!board?.isMovable} onClick={remove}>
        Remove {pin.label}
      </Button>
    </>
  );
}

export function ProblemPanel(): VNode | null {
  if (!staged.value) return null;
  const { setup, board } = staged.value;
  const undo = (): unknown => restage({ changes: setup.changes.slice(0, -1) }, true);
  const add = (): unknown =>
    edit({ add: { x: WIDTH / 2, y: HEIGHT / 2 - 90 } }).then(
      () => (selected.value = board.pins.length),
    );
  return (
    <>
      <Slider
        key={keyOf(setup.source)}
        label="Budget"
        value={setup.budget}
        shown={board.budget}
        least={10}
        most={300}
        onChange={(budget) => restage({ budget }, true)}
      />
      <Segments
        label="Days"
        value={board.days}
        options={DAYS}
        onChange={(days) => restage({ days }, true)}
      />
      <SelectedPlace />
      <div class="wrap">
        <Button icon={Plus} disabled={!board.isMovable} onClick={add}>
          Add a place
        </Button>
        <Button icon={Undo2} disabled={setup.changes.length === 0} onClick={undo}>
          Undo
        </Button>
      </div>
      <SourceSettings source={setup.source} />
      <label class="field">
        <span>Open or drop an OPLib, TOPTW, TOP or classic file</span>
        <input
          type="file"
          onChange={({ currentTarget: field }) =>
            openFile(field.files?.[0]).then(() => (field.value = ""))
          }
        />
      </label>
    </>
  );
}
