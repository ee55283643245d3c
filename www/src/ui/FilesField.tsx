import type { VNode } from "preact";

/** An unseen field for many files, to lie over the face of a `.picker`. */
export function FilesField(props: {
  label: string;
  folder?: boolean;
  onFiles: (files: File[]) => unknown;
}): VNode {
  const take = (input: HTMLInputElement): void => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) props.onFiles(files);
  };
  return (
    <input
      type="file"
      multiple
      {...(props.folder && { webkitdirectory: true })}
      aria-label={props.label}
      title={props.label}
      onChange={({ currentTarget }) => take(currentTarget)}
    />
  );
}
