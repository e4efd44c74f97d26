import type { ReadContext } from '../../../verb/context';
import type { Crew } from './crew';
import type { RunFolder } from './run-folder';
import type { RunState } from './state';

/** A run that this process is driving. */
export interface Run {
  readonly context: ReadContext;
  readonly folder: RunFolder;
  readonly state: RunState;
  readonly crew: Crew;
}
