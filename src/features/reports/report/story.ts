import type { PanError } from '../../../error';
import type { Phase } from '../../../planning/phases';
import type { ReadContext } from '../../../verb/context';
import type { Commit } from '../commits';
import type { GateStanding } from '../gate-standing';
import type { TracedRequirement } from '../panels/requirements';

/** What the panels of a phase's report are drawn from. */
export interface PhaseStory {
  readonly context: ReadContext;
  readonly phase: Phase;
  readonly gate: GateStanding | PanError;
  readonly requirements: readonly TracedRequirement[] | PanError;
  readonly commits: readonly Commit[];
}
