// NN-test-baseline.json: where a phase began, and how the tests stood then.
import { findPhaseFile } from '../../../planning/phase-folders';
import { donePlanCount, type Phase, phaseFilePath } from '../../../planning/phases';
import type { Tree } from '../../../planning/tree';
import { PanError } from '../../../error';
import { asNumber, asText, asTexts, isRecord } from '../../../text/data';
import { ParseError, parseJsonc } from '../../../text/jsonc';

export const BASELINE_VERSION = 1;

export interface Baseline {
  readonly path: string;
  /** Earlier tools wrote this file too, with other ids for the tests. */
  readonly isOurs: boolean;
  /** A commit, or the empty tree if the repository had none. Undefined if there was no repository. */
  readonly base: string | undefined;
  readonly status: 'passed' | 'failed' | 'skipped';
  readonly command: string | undefined;
  /** The command was given, rather than detected. */
  readonly wasConfigured: boolean;
  /** How many tests ran, if the runner said. */
  readonly ran: number | undefined;
  readonly failing: readonly string[];
}

export function hasBaseline(tree: Tree, phase: Phase): boolean {
  return findPhaseFile(tree, phase.folder, 'test-baseline', 'json') !== undefined;
}

export function hasBegun(tree: Tree, phase: Phase): boolean {
  return donePlanCount(phase) > 0 || hasBaseline(tree, phase);
}

export function baselinePath(tree: Tree, phase: Phase): string {
  return phaseFilePath(tree, phase, 'test-baseline', 'json');
}

/** The commit that holds nothing but the baseline is known by this, wherever a rebase takes it. */
export const BASELINE_SUBJECT = 'record the test baseline';

export function readBaseline(tree: Tree, phase: Phase): Baseline | undefined {
  const path = baselinePath(tree, phase);
  const source = tree.files.text(path);
  if (source === undefined) return undefined;
  try {
    const { value } = parseJsonc(source);
    if (!isRecord(value)) throw new ParseError('expected an object in braces', 1);
    const [passed, failed] = [asNumber(value.passed), asNumber(value.failed)];
    return {
      path,
      isOurs: value.v === BASELINE_VERSION,
      base: asText(value.base ?? value.head),
      status: value.status === 'passed' || value.status === 'failed' ? value.status : 'skipped',
      command: asText(value.command),
      wasConfigured: value.source === 'config' || value.source === 'flag',
      ran: passed === undefined ? undefined : passed + (failed ?? 0),
      failing: asTexts(value.failing),
    };
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new PanError('baseline_invalid', `${path}, line ${error.line}: ${error.message}.`, {
      remedy: `Delete that file and run "pan-tools test run --phase ${phase.number} --baseline".`,
      data: { file: path, line: error.line },
    });
  }
}
