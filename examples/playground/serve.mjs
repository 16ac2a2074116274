// Serves the playground. Any static server on the project's root will do; this one's headers also allow threads.
import { ISOLATED, serve } from '../../scripts/serve.mjs';
import { root } from '../../scripts/shell.mjs';

const options = { headers: () => ISOLATED, only: ['examples/', 'dist/browser/'], home: '/examples/playground/' };
// Port 0 is any free one.
const { url } = await serve(root, { ...options, port: Number(process.env.PORT ?? 8080) }).catch(() =>
  serve(root, options),
);
console.log(`The playground is at ${new URL(options.home, url)}`);
