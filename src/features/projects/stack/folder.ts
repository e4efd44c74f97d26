// A folder of a project, as the readers of manifests see it.
import { PanError } from '../../../error';
import type { FileView } from '../../../store/view';
import type { Data } from '../../../text/data';
import { ParseError } from '../../../text/jsonc';
import { normalized } from '../../../text/lines';
import { syntaxOfFile } from '../../../text/settings-syntax';

export class Folder {
  /** `dir` is relative to the project, and empty for its root. */
  constructor(
    private readonly files: FileView,
    readonly dir = '',
  ) {}

  get root(): Folder {
    return new Folder(this.files);
  }

  path(name: string): string {
    return this.dir ? `${this.dir}/${name}` : name;
  }

  names(kind: 'file' | 'folder' = 'file'): string[] {
    return this.files.list(this.dir || '.').flatMap((entry) => (entry.kind === kind ? entry.name : []));
  }

  child(name: string): Folder {
    return new Folder(this.files, this.path(name));
  }

  has(name: string): boolean {
    return this.names().includes(name);
  }

  /** This folder or the root, where a workspace keeps its lockfile. */
  nearest(name: string): Folder | undefined {
    return [this, this.root].find((folder) => folder.has(name));
  }

  /** Empty if there is no such file. */
  text(name: string): string {
    return this.has(name) ? normalized(this.files.text(this.path(name)) ?? '') : '';
  }

  /** A JSON or TOML file. An absent one holds nothing. */
  data(name: string, syntax = name): Data {
    try {
      return this.has(name) ? syntaxOfFile(`.${syntax}`).parse(this.text(name)) : {};
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      throw new PanError(
        'broken_manifest',
        `${this.path(name)} cannot be read at line ${error.line}: ${error.message}.`,
        {
          remedy: 'Mend that file.',
        },
      );
    }
  }
}
