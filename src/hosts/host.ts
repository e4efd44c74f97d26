// What PAN needs to know about a host: data, and pure functions from neutral content to the host's files.
import type { Environment } from '../platform/environment';
import type { Data } from '../text/data';

export type HostId = 'claude' | 'codex' | 'gemini' | 'opencode' | 'copilot';
/** `shared` is the .agents folder, which any host that follows the Agent Skills standard reads. */
export type TargetId = HostId | 'shared';
export type Scope = 'local' | 'global';
export type Tier = 'reasoning' | 'mid' | 'fast';

export const TOOLS = ['read', 'edit', 'search', 'shell', 'web', 'agent'] as const;
export const EFFORTS = ['low', 'medium', 'high', 'xhigh'] as const;
export type Tool = (typeof TOOLS)[number];

/** How our text is worded for one host. */
export interface Dialect {
  /** What stands for `pan-tools`. */
  readonly engine: string;
  /** The call for a person's own terminal, where `engine` runs only inside the host. */
  readonly engineInTerminal?: string;
  /** What stands for `/pan:`. */
  readonly commandPrefix: string;
  readonly spawn: string;
  readonly ask: string;
}

export interface Command {
  readonly name: string;
  readonly description: string;
  readonly argumentHint: string | undefined;
  /** Only a person starts it, so a host that can need not offer it to the model in every request. */
  readonly typedOnly: boolean;
  /** With its workflow folded in. */
  readonly body: string;
}

export interface Agent {
  readonly name: string;
  readonly description: string;
  readonly effort: (typeof EFFORTS)[number];
  readonly tools: readonly Tool[];
  readonly maxTurns: number | undefined;
  readonly body: string;
}

/** Texts by path. Here and below, a path starts at the host's folder and has forward slashes. */
export type Files = Readonly<Record<string, string>>;

/** Something of ours in a JSON or TOML file that belongs to the user. */
export interface Setting {
  readonly file: string;
  readonly path: readonly string[];
  /** The value of the key at `path`, an item of the list there, or a handler in that list of hook groups. */
  readonly as: 'value' | 'item' | 'hook';
  readonly value: Data;
  /** Of the hook's group. */
  readonly matcher?: string;
  /** A value that takes the place of the user's own, which comes back when ours is removed. */
  readonly displaces?: true;
}

/** A fenced section of ours in a text file that belongs to the user. */
export interface Block {
  readonly file: string;
  readonly text: string;
}

/** All that a host needs besides commands, agents and the engine. */
export interface Wiring {
  readonly files?: Files;
  readonly settings?: readonly Setting[];
  readonly blocks?: readonly Block[];
  /** Further patterns to keep out of git. */
  readonly ignored?: readonly string[];
  /** What only the user can do. */
  readonly steps?: readonly string[];
}

/** One install into one host, as its adapter sees it. */
export interface Setup {
  readonly scope: Scope;
  readonly onWindows: boolean;
  /** The files are committed, so nothing in them may be particular to this machine. */
  readonly team: boolean;
  /** The user has asked for PAN's status line in place of their own. */
  readonly forceStatusline: boolean;
  /** The engine's folder, absolute and with forward slashes. */
  readonly engineFolder: string;
  /** The same from the project's root. Undefined in a global install. */
  readonly engineInProject: string | undefined;
  /** The names of PAN's skills in .agents/, if that tree is installed. */
  readonly sharedSkills: readonly string[];
  /** A file's text without our own section. Undefined if that leaves nothing. */
  readonly usersText: (file: string) => string | undefined;
  /** A settings file. Undefined if it does not parse. */
  readonly read: (file: string) => Data | undefined;
  /** The same in the host's global folder. */
  readonly readGlobal: (file: string) => Data | undefined;
}

/** A folder that PAN installs into. */
export interface Target {
  readonly id: TargetId;
  readonly title: string;
  readonly localFolder: string;
  globalFolder(env: Environment): string;
  dialect(setup: Setup): Dialect;
  /** `dialect` has been applied to the text of the command or agent. */
  command(command: Command, dialect: Dialect): Files;
  agent(agent: Agent, dialect: Dialect): Files;
  wiring(setup: Setup): Wiring;
  /** Whether a subagent can start subagents. */
  readonly nestsAgents: boolean;
  /** Whether the skills in .agents/ can stand in for its own commands. */
  readonly readsSharedSkills: boolean;
  /** The JSON and TOML files that hold its settings, the one that prevails first. */
  readonly settingsFiles: readonly string[];
  /** Where those files name the session's model. */
  readonly modelKey?: readonly string[];
  /** A cheaper model that the host's provider knows, or undefined to use the session's. */
  model(
    tier: Exclude<Tier, 'reasoning'>,
    configured: (...key: string[]) => Data | undefined,
    env: Environment,
  ): string | undefined;
}

/** What a host says it has loaded. A list is absent if the host has no way to say. */
export interface Loaded {
  /** By neutral name. */
  readonly commands?: readonly string[];
  readonly agents?: readonly string[];
  readonly errors: readonly string[];
}

/** A project's install, for the question of whether the user has let the host use it. */
export interface TrustQuestion extends Pick<Setup, 'readGlobal'> {
  readonly project: string;
  /** The SHA-256 of each installed agent's file, by name. */
  readonly agents: Readonly<Record<string, string>>;
}

export interface Problem {
  readonly message: string;
  readonly fix: string;
}

export interface Host extends Target {
  /** Also the name of its program. */
  readonly id: HostId;
  /** Whose command runs when PAN is installed both in the project and globally. */
  readonly prevails: Scope | 'neither';
  /** A way to ask the host what it has loaded, which reaches no model. */
  readonly listing: { readonly args: readonly string[]; read(stdout: string, stderr: string): Loaded };
  /** The file that, where it is installed, keeps a command out of that listing. */
  hidingFile?(command: string): string;
  missingTrust?(question: TrustQuestion): Problem | undefined;
}
