// Well-kept parsers, to judge our JSONC and TOML edits by.
import { installPinned } from '../provision.mjs';

export function provide() {
  const folder = installPinned('settings-parsers', { 'jsonc-parser': '3.3.1', 'smol-toml': '1.9.1' });
  return { env: { PAN_TEST_SETTINGS_PARSERS: folder } };
}
