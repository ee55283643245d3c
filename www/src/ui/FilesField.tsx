import type { VNode } from "preact";

/** An unseen field for files, to lie over the face of a `.picker`. */
export function FilesField(props: {
  label: string;
  single?: boolean;
  folder?: boolean;
  disabled?: boolean;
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
      multiple={!props.single}
      disabled={props.disabled}
      {...(props.folder && { webkitdirectory: true })}
      aria-label={props.label}
      title={props.label}
      onChange={({ currentTarget }) => take(currentTarget)}
    />
  );
}
