import { Download, MapPin, Server, SquareDashed } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { kept, published } from "../app/catalogue";
import type { Locality } from "../app/extras";
import { newTrip } from "../plan/state/library";
import { Button } from "../ui/buttons";
import { Input, Switch } from "../ui/fields";
import { fullDate, line, size } from "../ui/format";
import { Fold, Row, Section } from "../ui/layout";
import { addFile, draft, wantsEnrichment } from "./adding";
import { BoxEditor } from "./BoxEditor";
import { isWorking, task } from "./jobs";
import { DropZone, Failure } from "./parts";
import { type Service, addresses, findLocalities, setAddress } from "./services";

const SERVICES: [Service, string][] = [
  ["photon", "Photon, for names"],
  ["overpass", "Overpass, for map data"],
  ["tiles", "Tiles, for the world map"],
  ["wikidata", "Wikidata"],
  ["wikipedia", "Wikipedia"],
  ["wikivoyage", "Wikivoyage"],
];

function NameSearch({ text, onText }: { text: string; onText: (text: string) => void }): VNode {
  const [found, setFound] = useState<Locality[]>();
  const search = (event: Event): void => {
    event.preventDefault();
    void task("The search failed.", async () => setFound(await findLocalities(text)));
  };
  const choose = ({ name, bounds }: Locality): void => {
    draft.value = { ...draft.value, name, bounds };
    setFound(undefined);
  };
  return (
    <>
      <form class="across" onSubmit={search}>
        <input
          type="search"
          aria-label="City or town"
          placeholder="City or town"
          autocomplete="off"
          value={text}
          onInput={({ currentTarget }) => onText(currentTarget.value)}
        />
        <Button look="primary" disabled={!text.trim() || isWorking.value}>
          Search
        </Button>
      </form>
      {found?.length === 0 && <p role="status">No place has that name.</p>}
      {found?.length ? (
        <ul aria-label="Results">
          {found.map((place, rank) => (
            <Row
              key={rank}
              lead={<MapPin size={20} />}
              title={place.name}
              detail={place.region}
              onClick={() => choose(place)}
            />
          ))}
        </ul>
      ) : null}
    </>
  );
}

/** Those that match what is typed, so that nobody asks Overpass for a city that is here. */
function Catalogue({ text }: { text: string }): VNode | null {
  const offered = published.value.filter(
    ({ id, name }) =>
      !kept.value.some((copy) => copy.id === id) &&
      name.toLowerCase().includes(text.trim().toLowerCase()),
  );
  if (offered.length === 0) return null;
  return (
    <Section title="Ready on this site">
      <ul aria-label="Ready on this site">
        {offered.map(({ id, name, bytes, date }) => (
          <Row
            key={id}
            lead={<Download size={20} />}
            title={name}
            detail={line(size(bytes), date && `map of ${fullDate(date)}`)}
            onClick={() => newTrip(id)}
          />
        ))}
      </ul>
    </Section>
  );
}

function FromFile(): VNode {
  const [cuts, setCuts] = useState(false);
  return (
    <Section title="From a map file">
      <DropZone
        label="Map file"
        hint=".osm.pbf, .osm, Overpass JSON or .flaneur. It stays on this device."
        onFile={(file) => addFile(file, cuts)}
      />
      <Switch label="Cut it to a box first" value={cuts} onChange={setCuts} />
    </Section>
  );
}

export function AddCityPanel(): VNode {
  const [text, setText] = useState("");
  const known = addresses();
  return (
    <>
      <NameSearch text={text} onText={setText} />
      <Failure />
      {draft.value ? (
        <BoxEditor city={draft.value} />
      ) : (
        <>
          <Button icon={SquareDashed} onClick={() => (draft.value = { name: "" })}>
            Choose a box on the map
          </Button>
          {text.trim() && <Catalogue text={text} />}
          <FromFile />
        </>
      )}
      <Switch
        label="Add fame and descriptions"
        hint="From Wikidata, Wikipedia and Wikivoyage, when online"
        value={wantsEnrichment.value}
        onChange={(wanted) => (wantsEnrichment.value = wanted)}
      />
      {!draft.value && !text.trim() && <Catalogue text="" />}
      <Fold title="Servers" icon={Server} state="Free services, asked only when you click">
        {SERVICES.map(([service, label]) => (
          <Input
            key={service}
            label={label}
            value={known[service]}
            onChange={(address) => setAddress(service, address)}
          />
        ))}
        <p class="soft">Empty a field to bring back its usual address.</p>
      </Fold>
    </>
  );
}
