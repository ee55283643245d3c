import { X } from "lucide-preact";
import type { VNode } from "preact";
import { dismiss, notices } from "../app/notices";
import { Button, IconButton } from "./buttons";

export function Notices(): VNode {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div
          key={notice.text}
          class={notice.problem ? "notice problem" : "notice"}
          role={notice.problem ? "alert" : undefined}
        >
          <p class="grow">{notice.text}</p>
          {notice.action && (
            <Button
              look="quiet"
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
