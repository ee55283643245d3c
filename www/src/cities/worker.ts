/** The long jobs on city files. Each runs in a worker of its own, which gives its memory back. */

import { expose, transfer } from "comlink";
import init, * as rust from "../../../pkg/dist/flaneur";
import { alive } from "../engine/pulse";
import { readVisitFiles } from "../lab/files";

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

type Tell = (share: number) => void;

const jobs = {
  start: (module: WebAssembly.Module) => alive(init({ module_or_path: module })),

  async pack(extract: Blob, options: rust.PackOptions, tell: Tell): Promise<Uint8Array> {
    rust.checkExtractSize(await bytesOf(extract.slice(0, 64)), extract.size);
    const file = rust.packCity(await bytesOf(extract), options, (share) => tell(share));
    return transfer(file, [file.buffer]);
  },

  /** Gives the city with whatever came, and what went wrong. `get` gives text for a failure. */
  async enrich(
    file: Uint8Array,
    services: rust.Services,
    get: (address: string, done: number) => Promise<Uint8Array | string>,
  ): Promise<[Uint8Array, string | undefined]> {
    const enricher = new rust.Enricher(file, services, navigator.language);
    let trouble: string | undefined;
    for (let address; (address = enricher.request());) {
      const reply = await get(address, enricher.done());
      if (typeof reply === "string") return [enricher.finish(), reply];
      trouble = enricher.accept(reply) ?? trouble;
    }
    return [enricher.finish(), trouble];
  },

  async readList(list: Blob): Promise<string> {
    rust.checkListSize(list.size);
    return rust.readList(await bytesOf(list));
  },
  addToCity: rust.addToCity,
  trafficTable: rust.trafficTable,
  applyLists: rust.applyLists,
  listWishes: rust.listWishes,
  rankCities: rust.rankCities,
  learn: async (files: File[], cityFiles: Uint8Array[], tell: Tell): Promise<rust.TravelLessons> =>
    (await readVisitFiles(files, [], (share) => tell(share))).lessons(cityFiles),

  async operate(
    file: Uint8Array,
    request: rust.Request,
    { tourists, guides }: { tourists: Blob; guides?: Blob },
    sizes: rust.Sizes,
    tell: Tell,
  ): Promise<rust.Operation> {
    const [many, few] = [await bytesOf(tourists), guides && (await bytesOf(guides))];
    return rust.operate(file, request, many, few, sizes, (share) => tell(share));
  },
  planStudy: (draft: rust.StudyDraft, file: Uint8Array, days: rust.StudyDays, tell: Tell) =>
    rust.planStudy(draft, file, days, (share) => tell(share)),
};

export type Jobs = typeof jobs;

expose(jobs);
