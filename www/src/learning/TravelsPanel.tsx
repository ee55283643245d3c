/** "Learn from my photos or tracks". The files are read in a worker, and none is kept. */

import { proxy } from "comlink";
import { FileUp } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { kept } from "../app/catalogue";
import type { TravelLessons } from "../app/extras";
import { step, task } from "../cities/jobs";
import { Failure } from "../cities/parts";
import { keptCity } from "../storage/cities";
import { FilesField } from "../ui/FilesField";
import { Offer } from "./Offer";

async function read(files: File[]): Promise<TravelLessons> {
  const copies = await Promise.all(kept.value.map(({ id }) => keptCity(id)));
  const cityFiles = copies.flatMap((copy) => (copy ? [copy.file] : []));
  return step("Reading your files", (jobs, tell) => jobs.learn(files, cityFiles, proxy(tell)));
}

export function TravelsPanel(): VNode {
  const [found, setFound] = useState<TravelLessons>();
  const onFiles = (files: File[]): unknown =>
    task("Nothing was learned.", async () => {
      setFound(undefined);
      setFound(await read(files));
    });
  return (
    <>
      <p class="soft">
        Where you went, and how long you stayed, show what you like. Only the positions and times
        are read, on this device, and they are not kept.
      </p>
      <div class="drop picker">
        <FileUp size={24} />
        <span class="grow">
          <span class="name">Choose photos or tracks</span>
          <small>From days in {kept.value.map(({ name }) => name).join(", ")}</small>
        </span>
        <FilesField label="Photos or tracks" onFiles={onFiles} />
      </div>
      <Failure />
      {found && <Offer {...found} />}
    </>
  );
}
