import { Tally } from '../../../text/groups';
import { languageOf } from '../../../text/source-code';
import type { ReadContext } from '../../../verb/context';
import { isTestPath } from '../changes/file-kinds';
import { codePaths } from '../changes/fingerprint';
import { textsAt, workingText } from '../changes/texts';
import { findStubs, type Stub } from './find-stubs';

export interface FileStub extends Stub {
  readonly file: string;
}

export interface StubScan {
  readonly scanned: number;
  readonly stubs: readonly FileStub[];
}

const NOT_OURS =
  /(?:^|\/)(?:vendor|third[-_]party|generated|mocks?|examples?|docs?)\/|\.(?:min\.js|d\.ts|pyi|pb\.go)$|_pb2(?:_grpc)?\.py$/;
const GENERATED = /@generated|\bDO NOT EDIT\b/;

/** The stubs in `paths` that were in none of them at `base`. Without a base, all that they hold. */
export function addedStubs(
  context: ReadContext,
  base: string | undefined,
  paths: readonly string[],
): StubScan {
  const sources = codePaths(context, paths).filter(
    (path) => languageOf(path) && !isTestPath(path) && !NOT_OURS.test(path),
  );
  const stubsIn = (file: string, text = ''): FileStub[] =>
    GENERATED.test(text.slice(0, 500))
      ? []
      : findStubs(text, languageOf(file) ?? 'js').map((stub) => ({ file, ...stub }));
  const present = sources.flatMap((file) => stubsIn(file, workingText(context.project, file)));
  const texts = base && present.length > 0 ? textsAt(context.project, base, sources) : [];
  const older = new Tally([...texts].flatMap(([file, text]) => stubsIn(file, text).map(identity)));
  return { scanned: sources.length, stubs: present.filter((stub) => !older.take(identity(stub))) };
}

/** An older stub stays the same one when it is moved or reformatted. */
function identity({ within, marker, severity, text }: Stub): string {
  return [within, marker, severity, within && severity === 'high' ? '' : text.replace(/\W/g, '')].join('\0');
}
