const LARGEST_TARBALL_BYTES = 1_000_000;
const DEPENDENCY_KEYS = ['dependencies', 'optionalDependencies', 'peerDependencies', 'bundleDependencies'];
const NEVER_SHIPPED = /^(?:tests|src|scripts|dist\/packs|learnings\/internal)\/|\.test\.\w+$/;
const ALWAYS_SHIPPED = ['dist/', 'commands/pan/', 'agents/', 'hooks/', 'learnings/universal/', 'LICENSE'];

/** What is wrong with a package. `packed` is an entry of "npm pack --json". */
export function packageFaults(manifest, packed) {
  const paths = packed.files.map(({ path }) => path);
  return [
    ...DEPENDENCY_KEYS.filter((key) => Object.keys(manifest[key] ?? {}).length > 0).map(
      (key) => `package.json has ${key}.`,
    ),
    ...paths.filter((path) => NEVER_SHIPPED.test(path)).map((path) => `The package holds ${path}.`),
    ...[...ALWAYS_SHIPPED, ...Object.values(manifest.bin)]
      .filter((start) => !paths.some((path) => path.startsWith(start)))
      .map((start) => `The package lacks ${start}.`),
    ...(packed.size < LARGEST_TARBALL_BYTES ? [] : [`The tarball weighs ${packed.size} bytes.`]),
  ];
}
