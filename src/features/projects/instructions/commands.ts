// Package scripts and make targets that an instruction file tells its reader to run.
import { isRecord } from '../../../text/data';
import { packageScripts } from '../../../text/package-json';
import { tryParse } from '../../../text/settings-syntax';
import type { Ground } from './ground';
import { formerScript } from './history';
import { found, type InstructionFile, statedCode, type Untruth } from './statements';

const COMMAND_START = String.raw`(?<=^|[;&|$] ?|^\s{1,12}|=\S{0,40} )`;
const NAME = String.raw`(\w[\w:.-]{0,80})(?=$|[\s;&)])`;
/** Those that choose among the workspace's packages, or quiet the tool. */
const OPTIONS = String.raw`(?:(?:--filter|-F|--workspace|workspace|-w)[ =]\S{1,80} |(?:-r|--recursive|-s|--silent) ){0,4}`;
const SCRIPT = new RegExp(
  String.raw`${COMMAND_START}(npm|pnpm|yarn|bun) ${OPTIONS}(run(?:-script)? ${OPTIONS})?${NAME}`,
  'g',
);
const TARGET = new RegExp(String.raw`${COMMAND_START}make ${NAME}`, 'g');
const THE_TOOLS_OWN =
  /^(?:i|ci|install|add|remove|update|upgrade|exec|dlx|x|run|env|init|create|link|workspaces?|publish|pack|version|audit|outdated|why)$/;
const NOT_A_NAME =
  /^(?:sure|it|an?|the|changes|foo|x+|script|target|command|(?:script|target|task)[-_]?name)$|^(?:my|your|some)[-_]|[.:-]$/i;

export function falseScripts(files: readonly InstructionFile[], ground: Ground): Untruth[] | string {
  const manifests = ground.named(/^package\.json$/);
  const broken = manifests.find(
    (path) => !/fixture|test/i.test(path) && !isRecord(tryParse(path, ground.text(path))),
  );
  if (manifests.length === 0) return 'There is no package.json.';
  if (broken) return `${broken} cannot be read.`;
  const scripts = new Set(manifests.flatMap((path) => Object.keys(packageScripts(ground.text(path)))));
  return files.flatMap((file) =>
    statedCode(file)
      .flatMap((code) => (code.text.includes('--if-present') ? [] : found(code, SCRIPT)))
      .flatMap(({ text: name, start, end, groups: [tool, run] }) => {
        const isBuiltIn = run
          ? name === 'env'
          : THE_TOOLS_OWN.test(name) ||
            (tool === 'npm' && name !== 'test') ||
            `${tool} ${name}` === 'bun test';
        if (scripts.has(name) || isBuiltIn || NOT_A_NAME.test(name)) return [];
        const former = formerScript(ground, name);
        // The other forms also start programs that a dependency brings, and files.
        const mustBeScript = tool === 'npm' || (tool === 'pnpm' && run) || name.includes(':');
        if (!former && !mustBeScript) return [];
        const now = former?.renamedTo && /^\w[\w:.-]*$/.test(former.renamedTo) ? former.renamedTo : undefined;
        const message = now
          ? `The script "${name}" is now called "${now}".`
          : `No package.json has a script "${name}".`;
        return { file: file.path, start, end, message, replacement: now && (run ? now : `run ${now}`) };
      }),
  );
}

/** Targets may come from somewhere that only running make would show. */
const MAKES_TARGETS = /^[ \t]*-?include\s|\$[({]eval\s|^\.DEFAULT\s*:/m;
const RULE = /^ *([^\s:=#][^:=#\n]*)::?(?!=)/gm;

export function falseTargets(files: readonly InstructionFile[], ground: Ground): Untruth[] | string {
  const makefiles = ground.named(/^(?:GNU)?makefile$|\.mk$/i);
  const text = makefiles
    .map((path) => ground.text(path))
    .join('\n')
    .replace(/\\\r?\n/g, ' ');
  if (makefiles.length === 0) return 'There is no makefile.';
  if (MAKES_TARGETS.test(text) || ground.named(/^(?:CMakeLists\.txt|Makefile\.(?:am|in))$/).length > 0)
    return 'Some targets are generated or included.';
  const targets = Array.from(text.matchAll(RULE), ([, names = '']) => names.split(/\s+/)).flat();
  const isTarget = (name: string): boolean =>
    targets.some((target) => {
      const [before = '', after] = target.split('%');
      if (target.includes('$')) return text.includes(name) || /[\w-]\$|[)}][\w-]/.test(target);
      return after === undefined ? target === name : name.startsWith(before) && name.endsWith(after);
    }) || text.includes(`${name.replaceAll(':', '\\:')}:`);
  // Such as "make small commits".
  const isSentence = (code: string): boolean =>
    /^\s*make(?: [a-z]+){2,}\W*$/.test(code) && !code.trim().split(' ').slice(1).some(isTarget);
  return files.flatMap((file) =>
    statedCode(file)
      .flatMap((code) => (/ -[Cf]/.test(code.text) || isSentence(code.text) ? [] : found(code, TARGET)))
      .filter(({ text: name }) => !isTarget(name) && !NOT_A_NAME.test(name))
      .map(({ text: name, start, end }) => ({
        file: file.path,
        start,
        end,
        message: `No makefile has a target "${name}".`,
      })),
  );
}
