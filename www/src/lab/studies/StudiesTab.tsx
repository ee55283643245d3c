/** Studies with people: defining one, sending it out, and reading its answers. */

import { FileUp, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Button } from "../../ui/buttons";
import { FilesField } from "../../ui/FilesField";
import { count } from "../../ui/format";
import { Row } from "../../ui/layout";
import { NewStudy } from "./NewStudy";
import { loadStudies, openId, openStudyFile, show, studies } from "./shelf";
import { StudyPage } from "./StudyPage";
import "./studies.css";

export function StudiesTab(): VNode {
  useLayoutEffect(loadStudies, []);
  const open = studies.value.find(({ id }) => id === openId.value);
  return (
    <div class="lab-split">
      <section class="side stack" aria-label="Your studies">
        <p class="soft">
          Participants open a link, and send back a file. There is no server, and nothing is
          recorded outside a study.
        </p>
        <ul aria-label="Studies">
          {studies.value.map(({ id, kept, answers }) => (
            <Row
              key={id}
              title={kept.study.title}
              detail={count(answers.length, "participant")}
              current={id === open?.id}
              onClick={() => show(id)}
            />
          ))}
        </ul>
        <div class="wrap">
          {open && (
            <Button icon={Plus} onClick={() => show(undefined)}>
              New study
            </Button>
          )}
          <span class="button picker">
            <FileUp size={17} /> Open a study
            <FilesField label="Study files" onFiles={(files) => files.map(openStudyFile)} />
          </span>
        </div>
      </section>
      {open ? <StudyPage key={open.id} {...open} /> : <NewStudy />}
    </div>
  );
}
