import { Link, Send } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { attempt, notify } from "../app/notices";
import { Button } from "./buttons";

interface Props {
  label: string;
  url: string;
  /** Of the message that it is sent in. */
  title?: string;
  /** Further buttons. */
  children?: ComponentChildren;
}

/** A link to copy or to send. */
export function LinkField({ label, url, title, children }: Props): VNode {
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(url);
    notify({ text: "Link copied." });
  };
  // Closing the system's dialog is reported as a failure.
  const send = (): unknown => navigator.share({ title, url }).catch(() => undefined);
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <input readOnly value={url} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      <div class="wrap">
        <Button look="primary" icon={Link} onClick={() => attempt(copy, "It was not copied.")}>
          Copy link
        </Button>
        {"share" in navigator && (
          <Button icon={Send} onClick={send}>
            Send
          </Button>
        )}
        {children}
      </div>
    </>
  );
}
