// Where this copy of PAN came from. Updates ask that source and no other.
import { basename, dirname, join, resolve } from 'node:path';
import { readSettings } from '../hosts/configuration';
import { asText, valueAt } from '../text/data';

export type Origin =
  | { readonly kind: 'folder'; readonly path: string }
  /** A git URL or a tarball, as npm takes it. */
  | { readonly kind: 'package'; readonly spec: string };

const PASSWORD_IN_URL = /^((?:git\+)?https?:\/\/)[^/]*@/;

export function packageOrigin(spec: string): Origin {
  return { kind: 'package', spec: spec.replace(PASSWORD_IN_URL, '$1') };
}

/** npx, like any project that depends on PAN, names the source in the package.json above node_modules. */
export function originOf(packageDir: string): Origin {
  const parent = dirname(dirname(packageDir));
  const dependent =
    basename(dirname(packageDir)) === 'node_modules' ? readSettings(join(parent, 'package.json')) : undefined;
  const spec = ['dependencies', 'devDependencies']
    .map((list) => asText(valueAt(dependent, [list, basename(packageDir)])))
    .find(Boolean);
  if (spec?.startsWith('file:')) return packageOrigin(resolve(parent, spec.slice('file:'.length)));
  // A bare version would mean the public registry, where this name is another program's.
  return spec?.includes('/') ? packageOrigin(spec) : { kind: 'folder', path: packageDir };
}

export function isOnThisMachine(origin: Origin): boolean {
  return origin.kind === 'folder' || resolve(origin.spec) === origin.spec;
}
