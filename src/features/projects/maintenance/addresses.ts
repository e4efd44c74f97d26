// Where a package's registry is. PAN knows none by itself: it asks the user's own package manager.
import { join } from 'node:path';
import { readSettings } from '../../../hosts/configuration';
import { engineDir, homeDir, onWindows, type Place } from '../../../platform/environment';
import { exists, textOfFile } from '../../../platform/files';
import { runPatiently } from '../../../platform/processes/patient-run';
import { npmCommand } from '../../../platform/processes/programs';
import { asText, valueAt } from '../../../text/data';
import { tryParse } from '../../../text/settings-syntax';
import type { Ecosystem } from '../stack/manifests';

const PATIENCE_SECONDS = 20;

export const settingFor = (ecosystem: Ecosystem): string => `PAN_REGISTRY_${ecosystem.toUpperCase()}`;

export class Addresses {
  private readonly outputs = new Map<string, string>();

  /** Undefined if nothing names one. */
  of(project: Place, ecosystem: Ecosystem, name: string): string | undefined {
    const finders: Record<Ecosystem, () => string | undefined> = {
      npm: () => this.npm(project, name),
      pypi: () => this.pip(project),
      golang: () =>
        this.go(project, 'GOPROXY')
          .split(/[,|]/)
          .find((each) => /^https?:/.test(each)),
      cargo: () => cargoMirror(project),
      gem: () => /^source ["']([^"']+)/m.exec(textOfFile(join(project.dir, 'Gemfile')))?.[1],
      composer: () => undefined,
    };
    return project.env[settingFor(ecosystem)] || finders[ecosystem]();
  }

  /** The user has told Go that no public service is to hear of this module. */
  isPrivate(project: Place, ecosystem: Ecosystem, name: string): boolean {
    const patterns = ecosystem === 'golang' ? project.env.GOPRIVATE || this.go(project, 'GONOPROXY') : '';
    return patterns.split(',').some((pattern) => {
      const expression = pattern
        .trim()
        .replace(/\/$/, '')
        .replace(/[^\w*]/g, '\\$&')
        .replaceAll('*', '[^/]*');
      return expression !== '' && new RegExp(`^${expression}(?:/|$)`).test(name);
    });
  }

  /** Runs in PAN's own folder unless told otherwise, since Python and Go would load code from a project's. */
  private output({ env }: Place, argv: readonly string[], dir = engineDir): string {
    const key = [dir, ...argv].join('\0');
    const output =
      this.outputs.get(key) ??
      runPatiently({ dir, env: { ...env, COLUMNS: '1000' } }, argv, PATIENCE_SECONDS).stdout.trim();
    this.outputs.set(key, output);
    return output;
  }

  private npm(project: Place, name: string): string | undefined {
    const dir = exists(join(project.dir, '.npmrc')) ? project.dir : engineDir;
    const config = tryParse(
      'config.json',
      this.output(project, [...npmCommand(), 'config', 'list', '--json'], dir),
    );
    return asText(valueAt(config, [`${name.split('/')[0]}:registry`]) ?? valueAt(config, ['registry']));
  }

  private pip(project: Place): string | undefined {
    const pip = (...args: string[]): string =>
      this.output(project, [onWindows ? 'python' : 'python3', '-m', 'pip', ...args]);
    const { PIP_INDEX_URL, UV_DEFAULT_INDEX } = project.env;
    // Only its help tells what pip uses when nothing is set.
    return (
      PIP_INDEX_URL ||
      UV_DEFAULT_INDEX ||
      pip('config', 'get', 'global.index-url') ||
      /--index-url[^]*?\(default:?\s+(http[^\s)]+)/.exec(pip('install', '--help'))?.[1]
    );
  }

  private go(project: Place, name: string): string {
    return project.env[name] || this.output(project, ['go', 'env', name]);
  }
}

/** Cargo cannot be asked, but a mirror stands in its configuration. */
function cargoMirror({ dir, env }: Place): string | undefined {
  const configs = [join(dir, '.cargo'), env.CARGO_HOME || join(homeDir(env), '.cargo')].map((folder) =>
    readSettings(join(folder, 'config.toml')),
  );
  const setting = (...path: string[]): string | undefined =>
    configs.map((config) => asText(valueAt(config, path))).find(Boolean);
  const mirror = setting('source', 'crates-io', 'replace-with') ?? '';
  return /^sparse\+(.*)/.exec(
    setting('source', mirror, 'registry') ?? setting('registries', mirror, 'index') ?? '',
  )?.[1];
}
