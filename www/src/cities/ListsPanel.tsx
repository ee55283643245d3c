import { Footprints, MapPin, Trash2, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { kept } from "../app/catalogue";
import type { HandPin, Unplaced } from "../app/extras";
import { city } from "../plan/state/city";
import { Button, IconButton } from "../ui/buttons";
import { count, line } from "../ui/format";
import { Callout, Row, Section } from "../ui/layout";
import { useAnswer } from "../ui/useAnswer";
import { isWorking } from "./jobs";
import { type Checked, bringList, checkLists, checked, pin, removeList, walk } from "./lists";
import { DropZone, Failure, Paged } from "./parts";
import { Pinning } from "./Pinning";

function Paste({ taken }: { taken: string[] }): VNode {
  const [text, setText] = useState("");
  const bring = (asWalk: boolean): Promise<void> => {
    let name = "My list";
    for (let number = 2; taken.includes(name); number++) name = `My list ${number}`;
    return bringList(new File([text], name), asWalk);
  };
  const disabled = !text.trim() || isWorking.value;
  return (
    <>
      <label class="field">
        <span>Or paste names, one on each line</span>
        <textarea rows={4} value={text} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
      <div class="wrap">
        <Button look="primary" icon={Footprints} disabled={disabled} onClick={() => bring(true)}>
          Turn my list into a walk
        </Button>
        <Button disabled={disabled} onClick={() => bring(false)}>
          Just add
        </Button>
      </div>
    </>
  );
}

function ListCard(props: { id: string; one: Checked; onPin: (entry: Unplaced) => void }): VNode {
  const { list, report } = props.one;
  const { ids, added, removed, hotels, unplaced } = report;
  const open = new Set(unplaced.map(({ source }) => source));
  const faults = report.remarks.filter(({ source }) => !open.has(source));
  const reasons = new Map<string, string[]>();
  for (const { source, message } of report.remarks) {
    if (open.has(source)) reasons.set(source, [...(reasons.get(source) ?? []), message]);
  }
  return (
    <section class="card stack" aria-label={list.name}>
      <div class="across">
        <div class="grow">
          <h3>{list.name}</h3>
          <p class="soft" role="status">
            {line(
              `${count(ids.length, "place")} on the map`,
              added && `${added} of them new`,
              removed && `${removed} removed`,
              hotels && count(hotels, "hotel"),
              unplaced.length && `${unplaced.length} to pin`,
            )}
          </p>
        </div>
        <IconButton
          icon={Trash2}
          label={`Remove ${list.name}`}
          onClick={() => removeList(props.id, list)}
        />
      </div>
      <Button
        look="primary"
        icon={Footprints}
        disabled={ids.length === 0 || isWorking.value}
        onClick={() => walk(props.id, props.one)}
      >
        Turn my list into a walk
      </Button>
      {unplaced.length > 0 && (
        <Section title="To pin by hand">
          <Paged
            label="To pin by hand"
            items={unplaced}
            row={(entry) => (
              <Row
                lead={<MapPin size={20} />}
                title={entry.name}
                detail={`${entry.source}: ${reasons.get(entry.source)?.join("; ")}`}
                onClick={() => props.onPin(entry)}
              />
            )}
          />
        </Section>
      )}
      {faults.length > 0 && (
        <Section title="Rows to check">
          <Paged
            label="Rows to check"
            items={faults}
            row={({ name, source, message }) => (
              <Row
                lead={<TriangleAlert size={20} />}
                title={name}
                detail={`${source}: ${message}`}
              />
            )}
          />
        </Section>
      )}
    </section>
  );
}

export function ListsPanel(): VNode {
  const id = kept.value.find(({ id }) => id === city.value?.id)?.id ?? "";
  const { error } = useAnswer(() => (id && !isWorking.value ? checkLists(id) : undefined), [id]);
  const lists = checked.value?.city === id ? checked.value.lists : [];
  const [pinning, setPinning] = useState<{ list: string; entry: Unplaced }>();
  if (pinning) {
    const done = (where?: HandPin): void => {
      setPinning(undefined);
      if (where) void pin(id, pinning.list, pinning.entry.key, where);
    };
    return <Pinning entry={pinning.entry} onDone={done} />;
  }
  return (
    <>
      <Failure />
      {error && <Callout warning>This city's lists could not be read. {error}</Callout>}
      {lists.toReversed().map((one) => (
        <ListCard
          key={one.list.name}
          id={id}
          one={one}
          onPin={(entry) => setPinning({ list: one.list.name, entry })}
        />
      ))}
      <DropZone
        label="List file"
        hint="CSV, xlsx, KML, KMZ, GPX, GeoJSON, Google Takeout or Wikivoyage. It stays on this device."
        onFile={bringList}
      />
      <Paste taken={lists.map(({ list }) => list.name)} />
      <p class="soft">
        Columns such as opening_hours, minutes, price and fame correct the map's places. The
        corrections stay when the map is refreshed.
      </p>
    </>
  );
}
