import { Copy, Download, Plus, Trash2, Upload } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { cities, kept } from "../../app/catalogue";
import type { Trip } from "../../app/core";
import { attempt, notify } from "../../app/notices";
import { ViewLinks } from "../../app/ViewLinks";
import { deleteTrip, loadTrips, onTripsChanged, saveTrip } from "../../storage/trips";
import { Button, IconButton } from "../../ui/buttons";
import { Input } from "../../ui/fields";
import { count, fullDate, line, size } from "../../ui/format";
import { Callout, Row, Section } from "../../ui/layout";
import { useAnswer } from "../../ui/useAnswer";
import { downloadBackup, restoreBackup } from "../state/backup";
import { duplicate, newTrip, openTrip, rename } from "../state/library";
import { allSaved } from "../state/saving";
import { ExtraLinks } from "./ExtraPanel";
import { Pane } from "./Pane";

/** The rest of a long catalogue is under "Add a city". */
const MOST_OFFERED = 4;

function Cities(): VNode {
  const isKept = (id: string): boolean => kept.value.some((copy) => copy.id === id);
  const offered = cities.value.filter(({ id }, rank) => rank < MOST_OFFERED || isKept(id));
  return (
    <Section title="New trip">
      <ul aria-label="Cities">
        {offered.map(({ id, name, bytes, date }) => (
          <Row
            key={id}
            lead={<Plus size={20} />}
            title={name}
            detail={line(
              isKept(id) ? "On this device" : "To download",
              size(bytes),
              date && `map of ${fullDate(date)}`,
            )}
            onClick={() => newTrip(id)}
          />
        ))}
      </ul>
    </Section>
  );
}

function describe({ request: { days } }: Trip): string {
  return line(days[0] && fullDate(days[0].date), count(days.length, "day"));
}

async function discard(trip: Trip): Promise<void> {
  await deleteTrip(trip.id);
  const action = { label: "Undo", run: () => saveTrip(trip, 0) };
  notify({ text: `Deleted "${trip.name}".`, action });
}

function SavedTrips({ shown }: { shown: Trip }): VNode | null {
  const [changed, setChanged] = useState({});
  useEffect(() => onTripsChanged(() => setChanged({})), []);
  const { value } = useAnswer(() => allSaved().then(loadTrips), [changed, shown.id]);
  const others = value?.saved.filter(({ trip }) => trip.id !== shown.id) ?? [];
  if (others.length === 0 && !value?.unreadable.length) return null;
  return (
    <Section title="Saved trips">
      <ul aria-label="Saved trips">
        {others.map((saved) => (
          <Row
            key={saved.trip.id}
            title={saved.trip.name}
            detail={describe(saved.trip)}
            onClick={() => openTrip(saved)}
          >
            <IconButton
              icon={Trash2}
              label={`Delete ${saved.trip.name}`}
              onClick={() => discard(saved.trip)}
            />
          </Row>
        ))}
      </ul>
      {value?.unreadable.map(({ id, cause }) => (
        <Callout key={id} warning>
          A saved trip could not be read, and is left as it is. {cause}
        </Callout>
      ))}
    </Section>
  );
}

function Backup(): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const restore = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (file) await attempt(() => restoreBackup(file), "The backup was not restored.");
    input.value = "";
  };
  return (
    <Section title="Backup">
      <p class="soft">
        Trips, profiles and your own cities live in this browser alone. Safari may erase them after
        a week without a visit, so keep a copy of a trip that is far off.
      </p>
      <div class="wrap">
        <Button icon={Download} onClick={() => attempt(downloadBackup)}>
          Download backup
        </Button>
        <Button icon={Upload} onClick={() => picker.current?.click()}>
          Restore
        </Button>
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        aria-label="Backup file"
        onChange={({ currentTarget }) => restore(currentTarget)}
      />
    </Section>
  );
}

export function TripsPanel({ trip }: { trip: Trip }): VNode {
  return (
    <Pane title="Trips and cities">
      <div class="across">
        <Input label="Name of this trip" required value={trip.name} onChange={rename} />
        <IconButton icon={Copy} label="Make a copy" onClick={duplicate} />
      </div>
      <SavedTrips shown={trip} />
      <Cities />
      <ExtraLinks />
      <Backup />
      <ViewLinks />
    </Pane>
  );
}
