// The evidence that lies in the code. Gathering it is slow and decides nothing.
import { readConfig } from '../../../planning/config';
import type { ReadContext } from '../../../verb/context';
import { type Freshness, verificationFreshness } from '../changes/freshness';
import { listFiles } from '../changes/listing';
import { checkPromises, type Promises } from '../promises/reconcile';
import { gatherTests, type TestEvidence } from '../testing/gather-tests';
import { runSettings } from '../testing/run-suites';
import type { TestOptions } from '../testing/standing';
import type { Papers } from './papers';

export interface CodeEvidence {
  readonly hasGit: boolean;
  readonly configPath: string;
  /** Undefined without a verification. */
  readonly freshness: Freshness | undefined;
  readonly promises: Promises;
  readonly tests: TestEvidence;
}

export async function gatherCodeEvidence(
  context: ReadContext,
  { phase, plans, verification }: Papers,
  options: Pick<TestOptions, 'fresh' | 'recallOnly'>,
): Promise<CodeEvidence> {
  const config = readConfig(context.tree);
  context.showProgress('Reading what the phase changed');
  const freshness = verification && verificationFreshness(context, phase, verification);
  const tests = await gatherTests(context, phase, { ...runSettings(config), ...options });
  return {
    hasGit: listFiles(context) !== undefined,
    configPath: config.path,
    freshness,
    // After the tests, which may build a file that a plan promises.
    promises: checkPromises(context.project, plans),
    tests,
  };
}
