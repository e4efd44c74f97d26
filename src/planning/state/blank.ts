import { timestamp, today } from '../../platform/clock';
import { renderField } from '../../text/fields';
import { lineEndingOf, withLineEnding } from '../../text/lines';
import { findSection, proseLines } from '../../text/markdown';
import { renderTable } from '../../text/tables';
import { readDocument } from '../document';
import { progressBar } from '../progress';
import type { Tree } from '../tree';
import { STATE_FORMAT_VERSION } from './derived';
import { METRIC_COLUMNS } from './edit';

/** A state file with every field, and no position yet. */
export function blankState(tree: Tree): string {
  const project = readDocument(tree, tree.documentPath('project'));
  const coreValue = project && findSection(project, 'Core Value');
  const text = `---
pan_state_version: ${STATE_FORMAT_VERSION}
---

# Project State

## Project Reference

See: ${tree.documentPath('project')}

${renderField('Core value', (coreValue && proseLines(project, coreValue)[0]?.text) ?? 'Not stated')}
**Current focus:** None

## Current Position

**Current Phase:** None
**Current Phase Name:** None
**Current Plan:** Not started
**Total Plans in Phase:** 0
**Total Phases:** 0
**Status:** Ready to plan
**Last Activity:** ${today()}
**Last Activity Description:** None
**Progress:** ${progressBar(0)}

## Performance Metrics

${renderTable(METRIC_COLUMNS, [METRIC_COLUMNS.map(() => '-')])}

## Accumulated Context

### Decisions

None yet.

### Pending Todos

None yet.

### Blockers/Concerns

None yet.

## Session Continuity

**Last session:** ${timestamp()}
**Stopped At:** None
**Resume File:** None
`;
  return withLineEnding(text, lineEndingOf(tree.files.text(tree.documentPath('roadmap')) ?? ''));
}
