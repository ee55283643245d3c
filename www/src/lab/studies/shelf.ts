/** The researcher's studies and their answer files, in local storage, one a key. */

import { signal } from "@preact/signals";
import {
  type AnswerFile,
  type KeptStudy,
  readStudy,
  studyId,
  studyReport,
  writeStudy,
} from "../../app/extras";
import { attempt, causeOf, report } from "../../app/notices";
import { prefix } from "../../storage/prefix";
import { locally } from "../../storage/settings";

export interface Shelved {
  id: string;
  kept: KeptStudy;
  answers: AnswerFile[];
}

const [STUDY, ANSWERS] = [`${prefix}:study:`, `${prefix}:answers:`];
/** One byte more than a file may have, so that a larger one is refused unread. */
const READ_BYTES = (4 << 20) + 1;

export const studies = signal<Shelved[]>([]);
export const openId = signal<string>();
/** What was not counted of the files last added. */
export const remarks = signal<string[]>([]);

export function loadStudies(): void {
  const keys = locally(() => Object.keys(localStorage).sort()) ?? [];
  const answersTo = (id: string): AnswerFile[] =>
    keys
      .filter((key) => key.startsWith(`${ANSWERS}${id}:`))
      .map((key) => JSON.parse(localStorage.getItem(key) ?? "") as AnswerFile);
  studies.value = keys
    .filter((key) => key.startsWith(STUDY))
    .flatMap((key) => {
      const id = key.slice(STUDY.length);
      try {
        return [{ id, kept: readStudy(localStorage.getItem(key) ?? ""), answers: answersTo(id) }];
      } catch (error) {
        report(error, "A study could not be read, and is left as it is.");
        return [];
      }
    });
}

export function show(id: string | undefined): void {
  [openId.value, remarks.value] = [id, []];
}

/** It is shown even if storage cannot take it. */
export function shelve(kept: KeptStudy): void {
  const id = studyId(kept.study);
  locally(() => localStorage.setItem(STUDY + id, writeStudy(kept)));
  if (!studies.value.some((old) => old.id === id)) {
    studies.value = [...studies.value, { id, kept, answers: [] }];
  }
  show(id);
}

export function openStudyFile(file: File): Promise<void> {
  const open = async (): Promise<void> => shelve(readStudy(await file.slice(0, READ_BYTES).text()));
  return attempt(open, `${file.name} was not opened.`);
}

function keepAnswers(id: string, added: AnswerFile[]): void {
  const keyOf = (): string =>
    `${ANSWERS}${id}:${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  locally(() => added.forEach((file) => localStorage.setItem(keyOf(), JSON.stringify(file))));
  studies.value = studies.value.map((old) =>
    old.id === id ? { ...old, answers: [...old.answers, ...added] } : old,
  );
}

/** Keeps only the files that count. */
export async function addAnswers(id: string, files: File[]): Promise<void> {
  try {
    const read = async (file: File): Promise<AnswerFile> => ({
      name: file.name,
      text: await file.slice(0, READ_BYTES).text(),
    });
    const given = await Promise.all(files.map(read));
    const shelved = studies.value.find((study) => study.id === id);
    if (!shelved) return;
    const fates = studyReport(shelved.kept, [...shelved.answers, ...given]).fates.slice(
      shelved.answers.length,
    );
    keepAnswers(
      id,
      given.filter((_, index) => fates[index]?.is === "counted"),
    );
    remarks.value = fates.flatMap((fate) => (fate.is === "counted" ? [] : [fate.text]));
  } catch (error) {
    remarks.value = [`No answers were added. ${causeOf(error)}`];
  }
}

/** Gives what undoes it. */
export function remove({ id, kept, answers }: Shelved): () => void {
  const isIts = (key: string): boolean => key === STUDY + id || key.startsWith(`${ANSWERS}${id}:`);
  locally(() =>
    Object.keys(localStorage)
      .filter(isIts)
      .forEach((key) => localStorage.removeItem(key)),
  );
  studies.value = studies.value.filter((study) => study.id !== id);
  return () => {
    shelve(kept);
    keepAnswers(id, answers);
  };
}
