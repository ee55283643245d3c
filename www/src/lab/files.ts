/** Reads the user's visit files, in a worker that has started the second module. */

import { VisitFiles } from "../../../pkg/dist/flaneur";

/** One at a time, so that a thousand photos take the memory of one. */
export async function readVisitFiles(
  files: File[],
  paths: string[],
  tell: (share: number) => void,
): Promise<VisitFiles> {
  const read = new VisitFiles();
  for (const [index, file] of files.entries()) {
    const path = paths[index] ?? file.name;
    if (VisitFiles.wants(path, file.size)) read.addBuffer(path, await file.arrayBuffer());
    tell((index + 1) / files.length);
  }
  return read;
}
