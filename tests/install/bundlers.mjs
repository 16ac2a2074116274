// Each way to put a page of the project on a server, with no setting for stridewise. Each takes the page's folder and
// fills `output`.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { tool } from './project.mjs';

const scriptsIn = (folder) => ['page.js', 'worker.js'].map((name) => join(folder, name)).filter(existsSync);
const edit = (file, change) => writeFileSync(file, change(readFileSync(file, 'utf8')));
const copyPage = (source, output) => cpSync(join(source, 'index.html'), join(output, 'index.html'));

export const BUNDLERS = {
  'script tag'(project, source, output) {
    cpSync(source, output, { recursive: true });
    cpSync(project.path('job.mjs'), join(output, 'job.mjs'));
    cpSync(project.path('node_modules/stridewise/dist/browser'), join(output, 'stridewise'), { recursive: true });
    for (const script of scriptsIn(output)) {
      edit(script, (text) =>
        text.replace(/'stridewise(?:\/(\w+))?'/g, (_, entry = 'index') => `'./stridewise/${entry}.js'`),
      );
    }
  },

  esbuild(project, source, output, { minify }) {
    project.run(tool('esbuild'), [
      ...scriptsIn(source),
      '--bundle',
      `--minify=${Boolean(minify)}`,
      `--outdir=${output}`,
    ]);
    // esbuild leaves a page's own workers to the page.
    edit(join(output, 'page.js'), (text) => text.replace(/(worker\.js", )import_meta\.url/, '$1location.href'));
    copyPage(source, output);
  },

  vite(project, source, output) {
    project.run(tool('vite'), ['build', source, '--outDir', output]);
  },

  async webpack(project, source, output) {
    const webpack = promisify(createRequire(import.meta.url)('webpack'));
    const stats = await webpack({
      mode: 'production',
      context: project.folder,
      entry: { page: join(source, 'page.js') },
      output: { path: output, publicPath: '/' },
      performance: false,
    });
    if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString());
    copyPage(source, output);
  },
};

/** Bundles a folder of the project, and returns the folder to serve. Vite and webpack always minify. */
export async function bundle(project, bundler, page, options = {}) {
  const output = project.path('bundled', bundler, page);
  await BUNDLERS[bundler](project, project.path(page), output, options);
  return output;
}

/** Vite's development server on a folder of the project. `middleware` sees each request first. */
export async function serveWithVite(project, page, middleware) {
  const { createServer } = await import('vite');
  const server = await createServer({
    root: project.path(page),
    logLevel: 'warn',
    server: { host: '127.0.0.1', port: 0 },
    plugins: [{ name: 'headers', configureServer: ({ middlewares }) => void middlewares.use(middleware) }],
  });
  await server.listen();
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}
