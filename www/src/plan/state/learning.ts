/** Lessons enter the trip's profile and the stored one together. */

import { type Lesson, type Profile, type Trip, withLessons } from "../../app/core";
import { saveProfile, storedProfile } from "./profiles";

/** The trip keeps its plan: the lessons bear on the next. A link's nameless profile is not stored. */
export function taught(trip: Trip, lessons: Lesson[]): Trip {
  if (lessons.length === 0) return trip;
  const learn = (profile: Profile): Profile => withLessons(profile, lessons);
  if (trip.profile.name) saveProfile(learn(storedProfile(trip.profile.name) ?? trip.profile));
  return { ...trip, profile: learn(trip.profile) };
}
