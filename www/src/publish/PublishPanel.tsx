import { FileArchive, Usb } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { cities } from "../app/catalogue";
import { isWorking, task } from "../cities/jobs";
import { Failure } from "../cities/parts";
import { whileBusy } from "../plan/state/busy";
import { city } from "../plan/state/city";
import { remember, setting } from "../storage/settings";
import { Button } from "../ui/buttons";
import { Input, Select, Switch } from "../ui/fields";
import { saveFile } from "../ui/files";
import { size } from "../ui/format";
import { Section } from "../ui/layout";
import type { Edition, Run } from "./contents";
import { singleFile } from "./single";
import { siteZip } from "./site";

const FORMS = {
  zip: { type: "application/zip", make: siteZip },
  html: { type: "text/html", make: singleFile },
};

function save(form: keyof typeof FORMS, edition: Edition): Promise<void> {
  const name = edition.title.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "site";
  const make = (signal: AbortSignal, onProgress: Run["onProgress"]): Promise<BlobPart> =>
    FORMS[form].make(edition, { signal, onProgress });
  return task("Nothing was exported.", async () => {
    const content = await whileBusy("Packing", make);
    saveFile(`${name.toLowerCase().slice(0, 60)}.${form}`, FORMS[form].type, content);
  });
}

function Cities(props: { ids: string[]; onChange: (ids: string[]) => void }): VNode {
  const { ids, onChange } = props;
  const without = (id: string): string[] => ids.filter((other) => other !== id);
  const chosen = cities.value.filter(({ id }) => ids.includes(id));
  return (
    <Section title="Cities">
      {cities.value.map(({ id, name, bytes }) => (
        <Switch
          key={id}
          label={name}
          hint={size(bytes)}
          value={ids.includes(id)}
          onChange={(isIn) => onChange(isIn ? [...ids, id] : without(id))}
        />
      ))}
      {chosen.length > 1 && (
        <Select
          label="Opens with"
          value={ids[0] ?? ""}
          options={chosen.map(({ id, name }) => [id, name] as const)}
          onChange={(id) => onChange([id, ...without(id)])}
        />
      )}
    </Section>
  );
}

export function PublishPanel(): VNode {
  const [title, setTitle] = useState(setting("title") || document.title);
  const [cityIds, setCityIds] = useState(
    cities.value.map(({ id }) => id).filter((id) => id === city.value?.id),
  );
  const retitle = (text: string): void => {
    setTitle(text.trim() || title);
    remember("title", text.trim());
  };
  const disabled = cityIds.length === 0 || isWorking.value;
  return (
    <>
      <Input label="Title" required value={title} onChange={retitle} />
      <Cities ids={cityIds} onChange={setCityIds} />
      <p class="soft">
        Each city goes out with the places, hotels and notes of your lists. Your trips and profiles
        do not.
      </p>
      <Failure />
      <Section title="A site of your own">
        <Button
          look="primary"
          icon={FileArchive}
          disabled={disabled}
          onClick={() => save("zip", { title, cityIds })}
        >
          Download the site
        </Button>
        <p class="soft">
          Unzip it and upload its contents to a GitHub repository. Under Settings, Pages, choose to
          deploy from that branch. To update the site, upload a new export over it: visitors keep
          their plans.
        </p>
      </Section>
      <Section title="One file">
        <Button icon={Usb} disabled={disabled} onClick={() => save("html", { title, cityIds })}>
          Download one HTML file
        </Button>
        <p class="soft">It runs from a USB stick with no network, map and solvers included.</p>
      </Section>
    </>
  );
}
