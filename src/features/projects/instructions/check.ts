// Holds every instruction file against the project.
import { orDamage, PanError, unlessDamaged } from '../../../error';
import { lineNumberAt } from '../../../text/lines';
import { counted } from '../../../text/wording';
import {
  type Check,
  type CheckReport,
  errorsIn,
  type Finding,
  findingsIn,
} from '../../evidence/formats/check-report';
import { falseScripts, falseTargets } from './commands';
import type { Ground } from './ground';
import { hasFacts, withFacts } from './living-block';
import { unpairedMarkers } from './markers';
import { falsePaths } from './paths';
import { type InstructionFile, readInstructions, type Untruth } from './statements';
import { falseVariables } from './variables';
import { falseVersions } from './versions';

interface Kind {
  readonly name: string;
  readonly code: string;
  /** Gives the reason, where the project has nothing to hold such claims against. */
  readonly find: (files: readonly InstructionFile[], ground: Ground) => Untruth[] | string;
}

const KINDS: readonly Kind[] = [
  { name: 'paths', code: 'missing_path', find: falsePaths },
  { name: 'scripts', code: 'missing_script', find: falseScripts },
  { name: 'make targets', code: 'missing_target', find: falseTargets },
  { name: 'versions', code: 'wrong_version', find: falseVersions },
  { name: 'variables', code: 'unknown_variable', find: falseVariables },
  { name: 'markers', code: 'unpaired_marker', find: unpairedMarkers },
];
/** Hosts cut instruction files far below this. */
const MAX_CHARACTERS = 1_000_000;
const MAX_OF_A_KIND = 500;
const KEPT = /<!-- ?pan-ignore ?-->/;

export type FalseClaim = Untruth & Finding;

export interface Examination {
  readonly files: readonly string[];
  readonly claims: readonly FalseClaim[];
  readonly report: CheckReport;
}

const warning = (code: string, file: string, message: string, remedy?: string): Finding => ({
  code,
  severity: 'warning',
  file,
  line: 1,
  message,
  remedy,
});

function read(path: string, ground: Ground): InstructionFile | Finding {
  const source = orDamage(() => ground.files.text(path) ?? '');
  if (source instanceof PanError) return warning('unreadable', path, source.message, source.details.remedy);
  return source.length > MAX_CHARACTERS
    ? warning('unreadable', path, 'It is too long to check.', 'Keep it under 1 MB.')
    : readInstructions(path, source);
}

export function examine(ground: Ground, paths: readonly string[]): Examination {
  const readings = paths.map((path) => read(path, ground));
  const files = readings.filter((one) => 'document' in one);
  const claims: FalseClaim[] = [];
  const checks = KINDS.map(({ name, code, find }): Check => {
    const untruths = files.length > 0 ? find(files, ground) : 'There is no instruction file.';
    if (typeof untruths === 'string') return { name, fact: untruths, findings: [], skipped: true };
    const findings = untruths.slice(0, MAX_OF_A_KIND).flatMap((untruth) => {
      const document = files.find(({ path }) => path === untruth.file)?.document;
      const line = lineNumberAt(document?.source ?? '', untruth.start);
      const remedy = untruth.replacement ? 'Run "pan-tools md fix".' : 'Correct the line, or remove it.';
      return KEPT.test(document?.lines[line - 1]?.text ?? '')
        ? []
        : { ...untruth, code, severity: 'error' as const, line, remedy };
    });
    claims.push(...findings);
    return { name, fact: counted(findings.length, 'false claim'), findings };
  });
  const outdated = files.filter(({ path, document: { source } }) =>
    unlessDamaged(() => hasFacts(path, source) && withFacts(path, source, ground) !== source),
  );
  const warnings = [
    ...readings.filter((one) => 'code' in one),
    ...outdated.map(({ path }) =>
      warning(
        'outdated_block',
        path,
        'Its "Project facts" are behind the manifests.',
        'Run "pan-tools md sync".',
      ),
    ),
  ];
  const groups = [
    {
      title: 'Instruction files',
      checks: [{ name: 'files', fact: `${files.length} read`, findings: warnings }, ...checks],
    },
  ];
  return {
    files: paths,
    claims,
    report: { title: 'md check', ok: errorsIn(findingsIn({ groups })).length === 0, groups },
  };
}
