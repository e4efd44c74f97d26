// Where topics are kept: those that ship beside the engine, and the user's own under PAN_HOME.
import { join, resolve } from 'node:path';
import { orDamage, PanError } from '../../../error';
import { engineDir, panHome, type Place } from '../../../platform/environment';
import { realPath } from '../../../platform/files';
import { DiskView, type FileView } from '../../../store/view';
import { parseTopic, type Pattern, type Scope, SCOPES, type TopicFile } from './topic-file';

export const LEARNINGS = 'learnings';

export interface Topic extends TopicFile {
  readonly name: string;
  readonly scope: Scope;
  /** The folder that holds learnings/. */
  readonly shelf: string;
  /** From the shelf. */
  readonly path: string;
  readonly file: string;
}

export interface ShelvedPattern {
  readonly topic: Topic;
  readonly pattern: Pattern;
}

/** Whether the project is PAN itself, run from its own source. */
export function isOwnCheckout({ dir }: Place): boolean {
  return realPath(dir) === realPath(engineDir);
}

/** Where promoted patterns and harvests go. An upgrade replaces the engine's folder, and leaves PAN_HOME. */
export function writableShelf(project: Place): string {
  return isOwnCheckout(project) ? engineDir : resolve(panHome(project.env));
}

export function topicsOn(shelf: string, files: FileView = new DiskView(shelf)): Topic[] {
  return SCOPES.flatMap((scope) =>
    files.list(`${LEARNINGS}/${scope}`).flatMap(({ name, kind }) => {
      if (kind !== 'file' || !/^(?!readme\.)[^.].*\.md$/i.test(name)) return [];
      const path = `${LEARNINGS}/${scope}/${name}`;
      const file = join(shelf, path);
      return {
        ...readTopic(files, path, file),
        name: name.slice(0, -3).toLowerCase(),
        scope,
        shelf,
        path,
        file,
      };
    }),
  );
}

/** A file that is no text costs its own topic, and not the others. */
function readTopic(files: FileView, path: string, file: string): TopicFile {
  const source = orDamage(() => files.text(path) ?? '');
  if (!(source instanceof PanError)) return parseTopic(file, source);
  return {
    ...parseTopic(file, ''),
    problems: [{ file, line: 1, message: source.message.replace(/\.$/, '') }],
  };
}

/** The user's own come first. `draft` stands in for the writable shelf, inside a transaction on it. */
export function allTopics(project: Place, draft?: FileView): Topic[] {
  const [own, writable] = [resolve(panHome(project.env)), writableShelf(project)];
  return [own, engineDir].flatMap((shelf) => topicsOn(shelf, shelf === writable ? draft : undefined));
}

export function patternsIn(topics: readonly Topic[]): ShelvedPattern[] {
  return topics.flatMap((topic) => topic.patterns.map((pattern) => ({ topic, pattern })));
}
