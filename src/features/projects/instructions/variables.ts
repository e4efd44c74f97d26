// Environment variables that an instruction file names, and that nothing else in the project knows.
import { join } from 'node:path';
import { unlessDamaged } from '../../../error';
import { fileFacts, readBytes } from '../../../platform/files';
import type { Ground } from './ground';
import { found, type InstructionFile, type Untruth } from './statements';

const VARIABLE = /^\$?([A-Z][A-Z\d]{0,40}(?:_[A-Z\d]{1,40}){1,8})(?==|$)/g;
const ABOUT_THE_ENVIRONMENT = /\benv(?:ironment)?[ -]var|\benvironment *\/|\.env\b/i;
/** Tools and libraries read these by themselves, so the project's code need not name them. */
const READ_BY_OTHERS =
  /^(?:NODE|NPM|PYTHON|PIP|UV|RUST|CARGO|GO|CGO|JAVA|GIT|GITHUB|GH|DOCKER|COMPOSE|AWS|AZURE|GOOGLE|CLOUDFLARE|VERCEL|SENTRY|OTEL|ANTHROPIC|CLAUDE|OPENAI|GEMINI|HF|CUDA|PLAYWRIGHT|NEXTAUTH|AUTH|CLERK|SPRING|ASPNETCORE|DOTNET|RAILS|XDG|HTTPS?|NO|FORCE|LC|LD|MY|YOUR|TURBO|NX|PNPM|YARN|COREPACK|HUSKY|CYPRESS|PUPPETEER|PRISMA|DEBUG|DJANGO|FLASK|CELERY|PYTEST|POETRY|VIRTUAL|PRE_COMMIT|BUNDLE|GRADLE|MAVEN|TF)_|_TELEMETRY_|_CASE$/;
const MAX_SOURCE_BYTES = 1_000_000;

export function exampleFiles(ground: Ground): string[] {
  return ground.named(/^\.?env(?:\.[\w-]+)?[.-](?:example|sample|template|dist)$|^(?:example|sample)\.env$/i);
}

/** Settings classes spell a variable in lower case, and may put its first word in front by themselves. */
function withoutThoseInUse(names: readonly string[], ground: Ground): Set<string> {
  const unused = new Set(names);
  for (const path of ground.paths) {
    if (unused.size === 0) break;
    const file = join(ground.project.dir, path);
    const facts = /\.mdx?$/i.test(path) ? undefined : fileFacts(file, false);
    if (facts?.kind !== 'file' || facts.size > MAX_SOURCE_BYTES) continue;
    const text = unlessDamaged(() => readBytes(file)?.toString().toUpperCase()) ?? '';
    for (const name of unused) if (text.includes(name.replace(/^[^_]+_(?=.*_)/, ''))) unused.delete(name);
  }
  return unused;
}

export function falseVariables(files: readonly InstructionFile[], ground: Ground): Untruth[] | string {
  const [example] = exampleFiles(ground);
  if (!example) return 'There is no example file, such as .env.example.';
  const claims = files.flatMap(({ path, statements }) =>
    statements
      .filter(({ isHedged, text, setting }) => !isHedged && ABOUT_THE_ENVIRONMENT.test(`${setting} ${text}`))
      .flatMap(({ code }) => code.flatMap((piece) => found(piece, VARIABLE)))
      .flatMap((match) => (READ_BY_OTHERS.test(match.text) ? [] : { ...match, file: path })),
  );
  const unused = withoutThoseInUse(
    claims.map(({ text }) => text),
    ground,
  );
  return claims
    .filter(({ text }) => unused.has(text))
    .map(({ file, start, end, text }) => ({
      file,
      start,
      end,
      message: `${text} is neither in ${example} nor in the code.`,
    }));
}
