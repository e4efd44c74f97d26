import { registry } from '../../src/registry';
import { renderTable } from '../../src/text/tables';
import { describeVerb, globalFlags, type ParamDescription, type VerbDescription } from '../../src/verb/help';

const paramTable = (params: readonly ParamDescription[]) =>
  params.length > 0
    ? renderTable(
        ['Parameter', 'Meaning'],
        params.map(({ syntax, summary }) => [`\`${syntax}\``, summary.replaceAll('<', '&lt;')]),
      )
    : '';

const DERIVED_FLAGS = ['--dry-run', '--gate', '--json'];

function entry(verb: VerbDescription) {
  const aliases =
    verb.aliases.length > 0 ? ` Also typed ${verb.aliases.map((alias) => `\`${alias}\``).join(', ')}.` : '';
  return [
    `### ${verb.name}`,
    `${verb.summary}. Effect: ${verb.effect}.${aliases}`,
    `\`\`\`text\n${verb.usage}\n\n${verb.examples.map((example) => `pan-tools ${example}`).join('\n')}\n\`\`\``,
    paramTable([...verb.args, ...verb.flags.filter(({ name }) => !DERIVED_FLAGS.includes(name))]),
  ];
}

const OPENING = `# The pan-tools reference

Generated from the verbs' declarations by \`npm run docs\`. \`pan-tools help VERB\` prints the same, and \`pan-tools help --json\` gives it as data. [Installing](installing.md#running-pan-tools-yourself) says how to call it from your own shell. In the examples, ids, names and paths stand for your own.

## How every verb behaves

- **The tree.** The nearest \`.planning/\` upwards is used, up to the repository's root.
- **Answers** are JSON on stdout. Past 50,000 characters the answer is \`@file:\` and the path of a file that holds it.
- **A wrong command line** prints \`Error: …\` on stderr and exits 1. Put \`--\` before a value that looks like a flag.
- **Any other failure** prints \`{"error": code, "message", "remedy"}\` on stdout, exits 1 and changes nothing.
- **Checks** exit 0 whatever they find. With \`--gate\`, a no exits 1. Those that exist to stop a build, such as \`phase gate\`, always do.
- **A verb's effect** is \`read\`; \`write\`, to files; \`destructive\`, where it removes or replaces work; or \`external\`, where it acts beyond the plan, as by running git, tests or a host.
- **Writing verbs** take \`--dry-run\`, which adds \`dry_run: true\` and a unified \`diff\` to the answer and changes nothing. \`undo\` reverts the last write.
- **Text verbs**, such as \`brief\`, print text, and take \`--json\`.
- **Notes** that are no part of the answer go to stderr, starting with \`Note:\`.`;

/** A link to the first verb of each first word. */
function index(verbs: readonly VerbDescription[]) {
  const firstWord = ({ name }: VerbDescription) => name.split(' ')[0];
  return verbs
    .filter((verb) => verb === verbs.find((other) => firstWord(other) === firstWord(verb)))
    .map((verb) => `[${firstWord(verb)}](#${verb.name.replaceAll(' ', '-')})`)
    .join(' · ');
}

export function pages() {
  const verbs = registry.all().map(describeVerb);
  const parts = [OPENING, paramTable(globalFlags()), '## Verbs', index(verbs), ...verbs.flatMap(entry)];
  return { 'docs/cli.md': `${parts.filter(Boolean).join('\n\n')}\n` };
}
