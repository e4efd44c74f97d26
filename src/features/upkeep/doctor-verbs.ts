import { findInstalls, notInstalled } from '../../install/discovery';
import { aligned, counted } from '../../text/wording';
import { text, toggle } from '../../verb/params';
import { defineVerb } from '../../verb/verb';
import { checkUp, checkupView } from './doctor/checkup';
import { judgeDeployment } from './doctor/deployment';
import { rebuildMemory } from './doctor/memory-rebuild';
import { dropSavedEdit, savedEdits } from './doctor/saved-edits';
import { update } from './doctor/update';

const doctor = defineVerb({
  name: 'doctor',
  summary: 'Check every install of PAN that bears on this project, and name the fix for each fault',
  effect: 'read',
  tree: 'optional',
  flags: { skipHosts: toggle('Do not start the hosts to ask what they have loaded') },
  examples: ['doctor', 'doctor --skip-hosts --json --gate'],
  printsText: true,
  orchestrate({ skipHosts }, { dir, env, showProgress }) {
    const installs = findInstalls({ dir, env }).map((folder) => {
      showProgress(`Checking ${folder.target.title}`);
      return checkUp(folder, !skipHosts);
    });
    if (installs.length === 0) throw notInstalled();
    return {
      healthy: installs.every(({ findings }) => findings.every(({ severity }) => severity !== 'error')),
      installs,
    };
  },
  passes: ({ healthy }) => healthy,
  view: checkupView,
});

const validateDeployment = defineVerb({
  name: 'validate deployment',
  summary: "Compare each host's installed files with its manifest",
  effect: 'read',
  tree: 'optional',
  examples: ['validate deployment --gate'],
  run: (_, { dir, env }) => judgeDeployment({ dir, env }),
  passes: ({ status }) => status !== 'broken',
  raw: ({ status, runtimes, runtimes_found }) =>
    aligned([
      [`${status}: ${counted(runtimes_found, 'host')}`],
      ...Object.entries(runtimes).map(([host, runtime]) => [
        host,
        runtime.status,
        runtime.version,
        `${runtime.missing.length} missing, ${runtime.modified.length} modified`,
      ]),
    ]),
});

const updateVerb = defineVerb({
  name: 'update',
  summary: 'Fetch PAN from the source that it was installed from, and install it again, keeping your edits',
  effect: 'external',
  tree: 'optional',
  flags: {
    check: toggle('Only say which version the source has'),
  },
  examples: ['update --check', 'update'],
  orchestrate: ({ check }, { dir, env, dryRun }) => update({ dir, env }, { check, dryRun }),
  raw: ({ report, installed, available, source }) =>
    report ?? `${installed} is installed; ${source} has ${available}`,
});

const patches = defineVerb({
  name: 'patches',
  aliases: ['patches list'],
  summary: 'Show the edits that an upgrade saved because it could not merge them',
  effect: 'read',
  tree: 'optional',
  examples: ['patches'],
  run: (_, { dir, env }) => ({ patches: savedEdits({ dir, env }) }),
  raw: (result) =>
    result.patches.map(({ saved, diff }) => `${saved}\n${diff}`).join('\n') || 'No saved edits.',
});

const patchesDrop = defineVerb({
  name: 'patches drop',
  summary: 'Delete a saved edit, once it is applied or no longer wanted',
  effect: 'destructive',
  tree: 'optional',
  args: { saved: text('The saved copy, as "patches" names it') },
  examples: ['patches drop .claude/pan-local-patches/agents/pan-planner.md'],
  orchestrate: ({ saved }, context) => ({ dropped: dropSavedEdit(saved, context) }),
  raw: ({ dropped }) => dropped,
});

const memoryRebuild = defineVerb({
  name: 'memory rebuild',
  summary: "Write PAN's sections of the instruction files, and the state's frontmatter, afresh",
  effect: 'write',
  flags: { apply: toggle('Write the changes; without it they are only shown') },
  examples: ['memory rebuild', 'memory rebuild --apply'],
  previews: ({ apply }) => !apply,
  orchestrate({ apply }, { project, transact, dryRun }) {
    const { runtimes, rebuilt, warnings } = transact((tree) => rebuildMemory(tree, project));
    const changed = rebuilt.filter(({ action }) => action === 'created' || action === 'updated');
    return {
      apply,
      runtimes,
      rebuilt: rebuilt.map((entry) => ({ ...entry, wrote: !dryRun && changed.includes(entry) })),
      changed_count: changed.length,
      directive_warnings: warnings,
    };
  },
  raw: ({ apply, rebuilt, changed_count, directive_warnings }) =>
    [
      aligned(rebuilt.map(({ file, action, reason }) => [action, file, reason ?? ''])),
      ...directive_warnings.map(({ file, line, text: said }) => `Check ${file}:${line}: ${said}`),
      ...(!apply && changed_count > 0 ? ['Nothing was written. Add --apply.'] : []),
    ].join('\n'),
});

export const verbs = [doctor, validateDeployment, updateVerb, patches, patchesDrop, memoryRebuild];
