// Starts the installed Chromium and Firefox. $CHROMIUM and $FIREFOX can name their programs.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { installDependencies, root, which } from '../../scripts/shell.mjs';

const tools = join(root, 'tests/install');
installDependencies(tools);
const puppeteer = createRequire(join(tools, 'package.json'))('puppeteer-core');

/**
 * While a debugger watches for workers, Firefox can miss a wake-up and hang for good in the `new Worker` of a worker.
 * WebDriver always watches, and has no setting for it. No check needs that, so this turns it off from inside Firefox.
 */
async function stopWatchingWorkers({ connection }) {
  const { result: tree } = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const actor = 'chrome://remote/content/shared/js-process-actors/WebDriverWorkerListenerActor.sys.mjs';
  const { result } = await connection.send('script.evaluate', {
    expression: `ChromeUtils.importESModule('${actor}').unregisterWebDriverWorkerListenerActor()`,
    target: { context: tree.contexts[0].context },
    awaitPromise: false,
  });
  if (result.exceptionDetails) throw new Error(`Firefox still watches for workers: ${result.exceptionDetails.text}`);
}

const BROWSERS = {
  chromium: {
    browser: 'chrome',
    names: ['chromium', 'chromium-browser', 'google-chrome'],
    // Chromium refuses to start its sandbox as root, which is how containers run.
    args: process.getuid?.() === 0 ? ['--no-sandbox'] : [],
  },
  firefox: {
    browser: 'firefox',
    names: ['firefox-esr', 'firefox'],
    args: ['--remote-allow-system-access'],
    prepare: stopWatchingWorkers,
  },
};

export const BROWSER_NAMES = Object.keys(BROWSERS);

export async function launch(name) {
  const { names, prepare, ...options } = BROWSERS[name];
  const variable = name.toUpperCase();
  const executablePath = process.env[variable] ?? names.map((program) => which(program)).find(Boolean);
  if (!executablePath) throw new Error(`install ${name}, or set $${variable} to its program`);
  const browser = await puppeteer.launch({ executablePath, ...options });
  try {
    await prepare?.(browser);
  } catch (error) {
    await browser.close();
    throw error;
  }
  return browser;
}

/** A new tab, and the list of all that it and its workers log or throw. */
export async function openTab(browser) {
  const page = await browser.newPage();
  const noise = [];
  page.on('console', (message) => message.type() !== 'debug' && noise.push(message.text()));
  page.on('pageerror', (error) => noise.push(error.message));
  return { page, noise };
}
