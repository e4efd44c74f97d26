// Registries and OSV on loopback, each with the paths and answers that its own documentation gives.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';

export function tarball(files: Record<string, string>) {
  const entries = Object.entries(files).map(([name, text]) => {
    const [header, body] = [Buffer.alloc(512), Buffer.from(text)];
    header.write(name);
    header.write(
      `0000644\x000000000\x000000000\0${body.length.toString(8).padStart(11, '0')}\x0014000000000\0        0`,
      100,
    );
    header.write('ustar\x0000', 257);
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte, 0)
        .toString(8)
        .padStart(6, '0')}\0 `,
      148,
    );
    return Buffer.concat([header, body, Buffer.alloc(-body.length & 511)]);
  });
  return gzipSync(Buffer.concat([...entries, Buffer.alloc(1024)]));
}

export function advisory(id: string, name: string, { versions, fixed, severity, ...rest }) {
  const events = [{ introduced: '0' }, ...fixed.map((version) => ({ fixed: version }))];
  const affected = [{ package: { name }, versions, ranges: [{ type: 'ECOSYSTEM', events }] }];
  return { id, summary: `A flaw in ${name}`, affected, database_specific: severity && { severity }, ...rest };
}

export async function mockServices(t) {
  const [requests, files, advisories] = [[], new Map(), []];
  const affecting = ({ package: { purl }, version }) =>
    advisories.filter(
      ({ affected: [each] }) =>
        decodeURIComponent(purl).endsWith(`/${each.package.name}`) && each.versions.includes(version),
    );
  const osv = {
    '/osv/v1/querybatch': ({ queries }) => ({
      results: queries
        .map(affecting)
        .map((found) => (found.length > 0 ? { vulns: found.map(({ id }) => ({ id })) } : {})),
    }),
    // One advisory a page, so that paging is needed.
    '/osv/v1/query': ({ page_token = '0', ...query }) => {
      const [found, page] = [affecting(query), Number(page_token)];
      return { vulns: found.slice(page, page + 1), next_page_token: found[page + 1] && String(page + 1) };
    },
  };
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    requests.push({ path: request.url, body, headers: request.headers });
    const answer = request.method === 'POST' ? osv[request.url]?.(JSON.parse(body)) : files.get(request.url);
    const isData = typeof answer === 'object' && !Buffer.isBuffer(answer);
    const isPage = typeof answer === 'string' && answer.startsWith('<');
    response.writeHead(services.failWith(request.url) ?? (answer ? 200 : 404), {
      'Content-Type': isPage ? 'text/html' : 'application/json',
    });
    response.end(isData ? JSON.stringify(answer) : answer);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;

  const services = {
    url,
    requests,
    files,
    advisories,
    failWith: (_path: string): number | undefined => undefined,
    env: { PAN_OSV_URL: `${url}/osv`, PAN_REGISTRY_NPM: `${url}/npm/`, npm_config_registry: `${url}/npm/` },

    /** The last version to be published is the latest. */
    publish(name: string, version: string, { code = '', date = '2020-01-01T00:00:00Z', scripts = {} } = {}) {
      const own = { name, version, scripts };
      const packed = tarball({ 'package/package.json': JSON.stringify(own), 'package/index.js': code });
      const [path, file] = [`/npm/${name.replace('/', '%2f')}`, `/npm/${name}/-/${version}.tgz`];
      const { versions, time } = files.get(path) ?? {};
      const dist = {
        tarball: url + file,
        integrity: `sha512-${createHash('sha512').update(packed).digest('base64')}`,
      };
      files.set(file, packed).set(path, {
        name,
        'dist-tags': { latest: version },
        versions: { ...versions, [version]: { ...own, dist } },
        time: { ...time, [version]: date },
      });
    },
  };
  return services;
}
