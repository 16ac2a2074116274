// A static server on the loopback address, for the playground, the browser tests and the browser benchmark.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};

/** The headers that let a page share memory with workers. */
export const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Serves a folder, or the parts of it that `only` lists. `/` leads to `home`. `headers` is called for each response. */
export async function serve(folder, { headers = () => ({}), only = [''], home, port = 0 } = {}) {
  const server = createServer(async (request, response) => {
    if (home && request.url === '/') return response.writeHead(302, { Location: home }).end();
    try {
      // URL has resolved every `..`, and the path is not decoded, so it cannot leave the folder.
      const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
      if (!only.some((part) => path.startsWith(`/${part}`))) throw new Error('not served');
      const body = await readFile(join(folder, path));
      const type = TYPES[extname(path)] ?? 'application/octet-stream';
      response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-store', ...headers() }).end(body);
    } catch {
      response.writeHead(404).end('Not found');
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
