/** A code, a link and a QR code for the identical run, and a field to type someone else's in. */

import { Copy, X } from "lucide-preact";
import type { TargetedSubmitEvent, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { siteAddress } from "../app/assets";
import { causeOf } from "../app/notices";
import { Button, IconButton } from "../ui/buttons";
import { type QrPicture, ask } from "./engine";
import { linkTo, openCode } from "./state/problem";

/** Nobody copies a longer code from a wall. */
const TYPEABLE = 100;

interface Shared {
  code: string;
  link?: string;
  qr?: QrPicture;
}

async function share(): Promise<Shared> {
  const code = await ask("code");
  const link = siteAddress && linkTo(siteAddress, code);
  return { code, link, qr: link ? await ask("qr", link) : undefined };
}

export function ShareDialog({ onClose }: { onClose: () => void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [{ code, link, qr }, setShared] = useState<Partial<Shared>>({});
  const [message, say] = useState("");
  const fail = (error: unknown): void => say(causeOf(error));
  useEffect(() => {
    dialog.current?.showModal();
    share().then(setShared, fail);
  }, []);
  const open = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    openCode(event.currentTarget.querySelector("input")?.value ?? "").then(onClose, fail);
  };
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(link ?? code ?? "");
    say("Copied.");
  };
  return (
    <dialog ref={dialog} class="share" aria-label="Share this run" onClose={onClose}>
      {qr && (
        <svg
          viewBox={`-3 -3 ${qr.size + 6} ${qr.size + 6}`}
          role="img"
          aria-label="QR code of the link"
        >
          <path d={qr.path} />
        </svg>
      )}
      <div class="stack">
        <div class="heading">
          <h2 class="grow">The identical run, on any device</h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </div>
        {code && code.length <= TYPEABLE && <code>{code}</code>}
        {code && code.length > TYPEABLE && (
          <p>This run is too large for a code to type. Copy it instead.</p>
        )}
        {code && !link && <p>This file does not know its site, so there is no link to scan.</p>}
        {link && (
          <input
            class="link"
            readOnly
            aria-label="Link"
            value={link}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
        )}
        <Button icon={Copy} disabled={!code} onClick={() => copy().catch(fail)}>
          Copy the {link ? "link" : "code"}
        </Button>
        <form class="across" onSubmit={open}>
          <label class="field">
            <span>Open a code</span>
            <input
              type="text"
              required
              autocomplete="off"
              autocapitalize="characters"
              spellcheck={false}
            />
          </label>
          <Button look="primary">Open</Button>
        </form>
        <p role="alert">{message}</p>
      </div>
    </dialog>
  );
}
