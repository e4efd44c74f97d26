import type { ReadContext } from '../../../verb/context';
import type { Crew } from './crew';
import type { Due } from './events';
import type { RunFolder } from './run-folder';
import type { RunState } from './state';

/** A run that this process is driving. */
export interface Run {
  readonly context: ReadContext;
  readonly folder: RunFolder;
  readonly state: RunState;
  readonly crew: Crew;
  readonly course?: Course;
}

/** Says what is due in a run that has a task of its own. */
export type Course = (run: Run, byRoadmap: Due) => Promise<Due>;
