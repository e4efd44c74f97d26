// The evidence that lies in the code. Gathering it is slow and decides nothing.
import { type Config, readConfig, settingIn } from '../../../planning/config';
import type { ReadContext } from '../../../verb/context';
import { type Freshness, verificationFreshness } from '../changes/freshness';
import { listFiles } from '../changes/listing';
import { phaseChanges } from '../changes/phase-changes';
import type { Violation } from '../integrity/compare';
import { checkIntegrity, type Integrity } from '../integrity/integrity';
import { testsLeftOut } from '../integrity/not-run';
import { checkPromises, type Promises } from '../promises/reconcile';
import { addedStubs, type StubScan } from '../stubs/added-stubs';
import { gatherTests, type TestEvidence } from '../testing/gather-tests';
import { runSettings } from '../testing/run-suites';
import type { TestOptions } from '../testing/standing';
import { type Mutation, noMutation, tryMutants } from '../trials/mutation';
import type { Papers } from './papers';

export interface CodeEvidence {
  readonly hasGit: boolean;
  readonly configPath: string;
  /** Undefined without a verification. */
  readonly freshness: Freshness | undefined;
  readonly promises: Promises;
  readonly tests: TestEvidence;
  /** Undefined, like `stubs`, if the phase's base is not known. */
  readonly integrity: Integrity | undefined;
  /** The tests that ran at the base and no longer do. */
  readonly leftOut: readonly Violation[];
  readonly stubs: StubScan | undefined;
  /** Only where `workflow.mutation_gate` is `gate`. */
  readonly mutation: Mutation | undefined;
}

export async function gatherCodeEvidence(
  context: ReadContext,
  { phase, plans, verification }: Papers,
  options: Pick<TestOptions, 'fresh' | 'recallOnly'> & { readonly config?: Config },
  testsOf: typeof gatherTests = gatherTests,
): Promise<CodeEvidence> {
  const config = options.config ?? readConfig(context.tree);
  context.showProgress('Reading what the phase changed');
  const freshness = verification && verificationFreshness(context, phase, verification);
  const { base, files } = phaseChanges(context, phase);
  const stubs =
    base === undefined
      ? undefined
      : addedStubs(
          context,
          base,
          files.map(({ path }) => path),
        );
  const integrity = checkIntegrity(context, phase);
  const tests = await testsOf(context, phase, {
    ...runSettings(config),
    ...options,
    moved: integrity?.moved,
    selectionChanged: integrity?.selection.changed,
  });
  const [before, now] = [tests.before?.report, tests.run?.fault ? undefined : tests.run?.report];
  const wantsMutation = settingIn(config, 'workflow.mutation_gate') === 'gate';
  const mayMutate = tests.status === 'passed' && !options.recallOnly;
  return {
    hasGit: listFiles(context) !== undefined,
    configPath: config.path,
    freshness,
    // After the tests, which may build a file that a plan promises.
    promises: checkPromises(context.project, plans),
    tests,
    integrity,
    leftOut: before && now ? testsLeftOut(context, before, now, integrity?.moved ?? []) : [],
    stubs,
    mutation: wantsMutation
      ? mayMutate
        ? await tryMutants(context, phase)
        : noMutation('the tests have to pass first')
      : undefined,
  };
}
