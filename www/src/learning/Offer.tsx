import type { VNode } from "preact";
import { type Lesson, whatIsLearned, withLessons } from "../app/core";
import { prefer } from "../plan/state/editing";
import { closePanel } from "../plan/state/panels";
import { Button } from "../ui/buttons";
import { Callout, Row } from "../ui/layout";

/** Lessons that the traveller sees before the profile takes them. */
export function Offer({ lessons, remarks }: { lessons: Lesson[]; remarks: string[] }): VNode {
  const take = (): void => {
    void prefer((profile) => withLessons(profile, lessons));
    closePanel();
  };
  return (
    <>
      {remarks.length > 0 && (
        <Callout>
          <p role="status">{remarks.join(" ")}</p>
        </Callout>
      )}
      {lessons.length > 0 && (
        <>
          <Button look="primary" onClick={take}>
            Plan with this
          </Button>
          <ul aria-label="What can be learned">
            {whatIsLearned({ lessons }).lessons.map((text) => (
              <Row key={text} title={text} />
            ))}
          </ul>
        </>
      )}
    </>
  );
}
