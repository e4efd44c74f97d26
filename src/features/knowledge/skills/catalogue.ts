// Whatever already tells an agent how to do something: PAN's own texts, the topics, and the project's skills.
import { join } from 'node:path';
import { CONTENT_FOLDERS, type ContentKind, contentNames, readContent } from '../../../content/library';
import { orDamage, PanError } from '../../../error';
import { engineDir } from '../../../platform/environment';
import { clipped } from '../../../text/columns';
import { asText } from '../../../text/data';
import { readFrontmatter } from '../../../text/frontmatter';
import { oneLine } from '../../../text/lines';
import { proseLines, scanMarkdown } from '../../../text/markdown';
import { estimateTokens } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { withPlace } from '../../../text/located';
import { readLibrary, showCommand } from '../topics/choose';

export interface Skill {
  readonly kind: ContentKind | 'learning' | 'project-skill';
  readonly name: string;
  readonly description: string;
  /** What to type or read to get it. */
  readonly use: string;
  readonly tokens: number;
  /** Its headings or cues, which say more of it than its prose. */
  readonly keywords: string;
}

export interface Catalogue {
  readonly skills: readonly Skill[];
  /** What is not there or cannot be read, with the reason. */
  readonly skipped: readonly string[];
}

const KINDS = ['command', 'reference', 'template'] as const;
/** The folders of the Agent Skills standard and of the hosts that follow it. */
const SKILL_FOLDERS = ['.agents', '.claude', '.codex', '.gemini', '.github', '.opencode'].map(
  (folder) => `${folder}/skills`,
);
const MAX_DESCRIPTION = 200;

function described(text: string): Pick<Skill, 'description' | 'tokens' | 'keywords'> {
  const document = scanMarkdown(text);
  const opening = proseLines(document).find((line) => /^\p{L}/u.test(line.text))?.text;
  const description = asText(readFrontmatter(text).data.description) ?? opening ?? '';
  return {
    description: clipped(oneLine(description), MAX_DESCRIPTION),
    tokens: estimateTokens(text),
    keywords: document.sections.map(({ title }) => title).join(' '),
  };
}

export function readCatalogue({ project, tree }: ReadContext): Catalogue {
  const { subjects, problems } = readLibrary(project);
  const skipped = problems.map(withPlace);
  const ours = KINDS.flatMap((kind) => {
    const names = contentNames(kind);
    // An install gives the commands to the host, and keeps none beside the engine.
    if (names.length === 0 && kind !== 'command')
      skipped.push(`${join(engineDir, CONTENT_FOLDERS[kind])} is not part of this engine`);
    return names.map((name): Skill => {
      const use = kind === 'command' ? `/pan:${name}` : `pan-tools show ${kind} ${name}`;
      return { kind, name, use, ...described(readContent(kind, name)) };
    });
  });
  const learnings = subjects.map((subject): Skill => ({
    kind: 'learning',
    name: subject.name,
    description: subject.summary ?? subject.patterns[0]?.summary ?? '',
    use: showCommand([subject]),
    tokens: subject.tokens,
    keywords: [...subject.cues, ...subject.patterns.map(({ summary }) => summary)].join(' '),
  }));

  // The same skill is often kept once for each host.
  const projects = new Map<string, Skill>();
  for (const folder of SKILL_FOLDERS) {
    for (const { name, kind } of tree.files.list(folder)) {
      if (kind !== 'folder' || name.startsWith('pan-') || projects.has(name)) continue;
      const file = tree.files.list(`${folder}/${name}`).find((entry) => /^skill\.md$/i.test(entry.name));
      const use = `${folder}/${name}/${file?.name}`;
      const source = file && orDamage(() => tree.files.text(use) ?? '');
      if (source instanceof PanError) skipped.push(source.message);
      else if (source !== undefined)
        projects.set(name, { kind: 'project-skill', name, use, ...described(source) });
    }
  }
  return { skills: [...projects.values(), ...learnings, ...ours], skipped };
}
