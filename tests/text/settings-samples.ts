// Settings files as people keep them, and entries to put into them.
import type { Setting } from '../../src/hosts/host';
import { withCrlf } from '../support/properties';

const savedEveryWay = (texts: string[]) =>
  texts.flatMap((text) => [text, text.trimEnd(), `\uFEFF${withCrlf(text)}`]);

export const TOML_FILES = savedEveryWay([
  '',
  '# only a comment\n',
  'model = "big" # for now\n\n\n[projects."/a b/c.d"]\ntrust_level = \'trusted\'\n\n# the end\n',
  '[servers.notes]\ncommand = "notes"\nargs = [\n  "-v", # loud\n  "-x",\n]\n[tools]\nallowed = ["a"]\n',
  'servers.notes.command = "notes"\ntools.allowed = []\n',
  'servers = { notes = { command = "notes" } }\ntools = { allowed = [ "a" , "b" ] }\n',
  '[servers]\n\n[tools]\n  allowed = [\n    "a",\n  ]\n',
  'text = """\n[servers.pan]\nfake = \\"1\\" \\\n   \\u00e9""""\nraw = \'\'\'\n# no comment\\\'\'\'\n',
  'n = [1_000, 0xff, -2.5e3, true]\n\n[[rule]]\nname = "a"\n[rule.more]\nx = 1\n\n[[rule]]\nname = "b"\n',
]);

export const JSON_FILES = savedEveryWay([
  '{}\n',
  '{ "tools": { "allowed": ["a"] } }\n',
  '// top\n{\n\t"servers": {\n\t\t"notes": { "command": "http://x/*y*/" } // mine\n\t},\n\t/* later */\n}\n',
  '{\n    "tools": {\n        "allowed": [\n            "a", // first\n        ],\n    },\n    "servers": { }\n}\n',
]);

export const entriesFor = (file: string, text: string): Setting[] => [
  {
    file,
    path: ['servers', 'pan'],
    as: 'value',
    value: { command: 'node', args: [text], env: { 'A B': text } },
  },
  { file, path: ['tools', 'allowed'], as: 'item', value: `ours ${text}` },
  { file, path: ['hooks', 'Stop'], as: 'hook', matcher: 'x', value: { command: text } },
  { file, path: ['features', 'pan'], as: 'value', value: true },
  { file, path: ['top'], as: 'value', value: 7 },
];
