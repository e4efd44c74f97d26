import { resolve } from 'node:path';
import type { Host } from '../../hosts/host';
import { sharedSkills } from '../../hosts/shared-skills';
import { smallModelNote } from '../../hosts/small-models';
import { clashWithOtherScope } from '../../install/discovery';
import { type Choice, install, uninstall } from '../../install/install';
import { originOf, packageOrigin } from '../../install/origin';
import { readPackage, versionIn } from '../../install/package';
import { applyAtSite } from '../../install/transaction';
import type { Place } from '../../platform/environment';
import type { Ask } from '../../platform/questions';
import { jsonFileText } from '../../text/data';
import { explain } from '../failure';
import type { Outcome } from '../outcome';
import { interview, noHostNamed } from './interview';
import { helpText, type Options, readOptions, siteOf } from './options';
import { mcpRegistration } from './print-mcp';
import { describe, type Report } from './report';

export interface InstallerTerminal extends Place {
  /** The copy of PAN to install. */
  readonly packageDir: string;
  readonly notify: (message: string) => void;
  /** Absent when nobody is there to answer. */
  readonly converse?: <T>(talk: (ask: Ask) => Promise<T>) => Promise<T>;
}

const printed = (stdout: string): Outcome => ({ stdout, stderr: '', exitCode: 0 });

/** Runs one command line of the installer. It prints nothing and never throws. */
export async function runInstaller(argv: readonly string[], given: InstallerTerminal): Promise<Outcome> {
  try {
    const terminal = { ...given, dir: resolve(given.dir) };
    let options = readOptions(argv);
    if (options.has('help')) return printed(helpText());
    if (options.has('version')) return printed(`${versionIn(terminal.packageDir)}\n`);
    if (options.has('printMcp')) return printed(jsonFileText(mcpRegistration(options, terminal)));
    if (options.hosts.length === 0 && !options.has('unifiedSkills')) {
      if (!terminal.converse) throw noHostNamed(options, terminal);
      options = await terminal.converse((ask) => interview(options, terminal, ask));
    }
    const report = carryOut(options, terminal);
    return printed(options.has('json') ? jsonFileText(report) : describe(report));
  } catch (error) {
    const { code, message, details } = explain(error);
    const remedy = code === 'internal_error' ? 'Nothing was changed. Please report this.' : details.remedy;
    return argv.includes('--json')
      ? { stdout: jsonFileText({ error: code, message, remedy }), stderr: '', exitCode: 1 }
      : { stdout: '', stderr: `Error: ${message}\n${remedy}\n`, exitCode: 1 };
  }
}

function carryOut(options: Options, { packageDir, notify, dir, env }: InstallerTerminal): Report {
  const { hosts, has } = options;
  const site = siteOf(options, { dir, env }, packageDir);
  const mcp = has('noMcp') ? false : has('mcp') || undefined;
  const choice: Choice = {
    site,
    hosts,
    mcp,
    unified: has('unifiedSkills'),
    team: has('team'),
    forceStatusline: has('forceStatusline'),
  };
  const source = has('uninstall') ? undefined : readPackage(packageDir);
  // `update` runs the installer from a temporary copy, and says where that came from.
  const origin = env.PAN_ORIGIN ? packageOrigin(env.PAN_ORIGIN) : originOf(packageDir);
  const targets = [...hosts, ...(choice.unified ? [sharedSkills] : [])];
  const { result, changes } = applyAtSite({ site, targets, dryRun: has('dryRun'), notify }, (draft) =>
    source ? install(draft, choice, source, origin) : uninstall(draft, choice),
  );
  const warningsFor = (host: Host): string[] => {
    const clash = clashWithOtherScope(site, host);
    const note = has('skipWarnings') ? undefined : smallModelNote(host, site.place);
    return [clash && `${clash.message} ${clash.fix}`, note].filter((warning) => warning !== undefined);
  };
  return {
    action: source ? 'install' : 'uninstall',
    version: versionIn(packageDir) ?? 'unknown',
    scope: site.scope,
    dry_run: has('dryRun'),
    hosts: result,
    changes,
    warnings: source ? hosts.flatMap(warningsFor) : [],
  };
}
