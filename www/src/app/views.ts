/** The site's views. The fragment's first word chooses one; anything else gives the first. */

import type { ComponentType } from "preact";
import { openPlanView } from "../plan/PlanView";

export interface View {
  name: string;
  /** What the link to it says. Without one, only a link that someone sends leads to it. */
  label?: string;
  /** Runs once, when the view is first shown and the core module is ready. */
  open: () => ComponentType | Promise<ComponentType>;
}

const plan: View = { name: "plan", label: "Plan", open: openPlanView };

const classroom: View = {
  name: "classroom",
  label: "Classroom",
  open: async () => (await import("../classroom/ClassroomView")).openClassroom(),
};

const lab: View = {
  name: "lab",
  label: "Lab",
  open: async () => (await import("../lab/LabView")).openLab(),
};

const invitation: View = {
  name: "invitation",
  open: async () => (await import("../party/InvitationView")).openInvitation(),
};

const study: View = {
  name: "study",
  open: async () => (await import("../study/StudyView")).openStudy(),
};

export const views: View[] = [plan, classroom, lab, invitation, study];

export function viewAt(fragment: string): View {
  return views.find(({ name }) => name === /\w+/.exec(fragment)?.[0]) ?? plan;
}
