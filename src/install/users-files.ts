// Edits the files that belong to the user. One that cannot be read is left alone and reported.
import { isDeepStrictEqual } from 'node:util';
import { PanError } from '../error';
import type { Block, Setting } from '../hosts/host';
import { ENGINE_FOLDER } from '../hosts/rendering';
import { asList, asRecord, type Data, isList, isRecord } from '../text/data';
import { ParseError } from '../text/jsonc';
import type { JsonPath } from '../text/jsonc-edit';
import { syntaxOfFile } from '../text/settings-syntax';
import { withBlock, withoutBlock } from './blocks';
import { addSetting, findSetting, type FoundEmpty, removeEntry, withDisplacedBack } from './settings';
import type { HostFolder } from './site';

export class UsersFiles {
  readonly warnings = new Set<string>();

  constructor(
    private readonly folder: HostFolder,
    readonly foundEmpty: FoundEmpty,
  ) {}

  /** Returns the settings that are ours afterwards. One that the user had already stays theirs. */
  convergeSettings(owned: readonly Setting[], desired: readonly Setting[]): Setting[] {
    const among = (list: readonly Setting[], setting: Setting): boolean =>
      list.some((other) => isDeepStrictEqual(other, setting));
    const stuck = owned
      .filter((setting) => !among(desired, setting))
      .toReversed()
      .filter((setting) => !this.removeSetting(setting));
    const held = desired.filter((setting) => {
      let isNew = false;
      const worked = this.edit(setting.file, (source) => {
        isNew = !findSetting(parsed(setting.file, source), setting);
        return isNew ? addSetting(source, setting, this.foundEmpty) : source;
      });
      return (worked && isNew) || among(owned, setting);
    });
    return [...held, ...stuck];
  }

  /** Returns the files that hold our section afterwards. `shared` are those that another host still needs. */
  convergeBlocks(owned: readonly string[], desired: readonly Block[], shared: readonly string[]): string[] {
    const unwanted = owned.filter(
      (file) => !shared.includes(file) && !desired.some((block) => block.file === file),
    );
    for (const file of unwanted) {
      this.edit(file, (source) => {
        const rest = source && withoutBlock(file, source);
        return rest || (Object.hasOwn(this.foundEmpty, file) || this.folder.isLink(file) ? rest : undefined);
      });
    }
    const written = desired.filter(
      ({ file, text }) =>
        this.edit(file, (source) => {
          if (source === '') this.foundEmpty[file] = source;
          return withBlock(file, source ?? '', text);
        }) || owned.includes(file),
    );
    return written.map(({ file }) => file);
  }

  /** The earlier PAN did not list its hooks and servers, so they are known by the scripts that they run. */
  removeCallsTo(scripts: readonly string[], files: readonly string[]): void {
    for (const file of files) {
      let hadCalls = false;
      this.removeEntries(file, (data) => {
        const call = findCall(data, scripts);
        hadCalls ||= call !== undefined;
        // A file that held only those hooks is left with the number of its format.
        return (
          call ?? (hadCalls && Object.keys(asRecord(data)).join() === 'version' ? ['version'] : undefined)
        );
      });
    }
  }

  private removeSetting(setting: Setting): boolean {
    return (
      this.edit(setting.file, (source) => source && withDisplacedBack(source, setting, this.foundEmpty)) &&
      this.removeEntries(setting.file, (data) => findSetting(data, setting))
    );
  }

  private removeEntries(file: string, find: (data: Data) => JsonPath | undefined): boolean {
    return this.edit(file, (source) => {
      let text = source;
      for (let path = find(parsed(file, text)); path && text; path = find(parsed(file, text))) {
        const before: string = text;
        text = removeEntry(file, text, path, this.foundEmpty);
        if (text === before) break;
      }
      return text;
    });
  }

  /** `change` returns the new text, or undefined for no file. Says whether it could be done. */
  private edit(file: string, change: (source: string | undefined) => string | undefined): boolean {
    try {
      const source = this.folder.text(file);
      const text = change(source);
      if (text !== undefined && text !== source) this.folder.write(file, text);
      else if (text !== source) this.folder.remove(file);
      return true;
    } catch (error) {
      if (!(error instanceof PanError || error instanceof ParseError)) throw error;
      const [problem, remedy] =
        error instanceof PanError
          ? [error.message, error.details.remedy]
          : [`line ${error.line}: ${error.message}`, 'Mend it'];
      const advice = `${remedy.replace(/(?: and try again)?\.$/, '')}, then run this again.`;
      this.warnings.add(
        `${this.folder.shown(file)} was left alone (${problem.replace(/\.$/, '')}). ${advice}`,
      );
      return false;
    }
  }
}

function parsed(file: string, source: string | undefined): Data {
  return source?.trim() ? syntaxOfFile(file).parse(source) : {};
}

/** The first hook, status line or server whose command names one of `scripts`, or leave to read the engine. */
function findCall(data: Data | undefined, scripts: readonly string[]): JsonPath | undefined {
  if (isRecord(data)) {
    const words = [data.command, data.bash, data.args]
      .flatMap(asList)
      .filter((word) => typeof word === 'string');
    const line = words.join(' ').replaceAll('\\', '/');
    if (scripts.some((script) => line.includes(script))) return [];
  }
  for (const [key, inner] of isList(data) ? data.entries() : Object.entries(isRecord(data) ? data : {})) {
    const path = String(key).endsWith(`/${ENGINE_FOLDER}/*`) ? [] : findCall(inner, scripts);
    if (path) return [key, ...path];
  }
  return undefined;
}
