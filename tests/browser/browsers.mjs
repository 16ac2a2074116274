// Starts the installed Chromium and Firefox. $CHROMIUM and $FIREFOX can name their programs.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { installDependencies, root, which } from '../../scripts/shell.mjs';

const tools = join(root, 'tests/install');
installDependencies(tools);
const puppeteer = createRequire(join(tools, 'package.json'))('puppeteer-core');

const BROWSERS = {
  chromium: {
    browser: 'chrome',
    names: ['chromium', 'chromium-browser', 'google-chrome'],
    // Chromium refuses to start its sandbox as root, which is how containers run.
    args: process.getuid?.() === 0 ? ['--no-sandbox'] : [],
  },
  firefox: { browser: 'firefox', names: ['firefox-esr', 'firefox'] },
};

export const BROWSER_NAMES = Object.keys(BROWSERS);

export function launch(name) {
  const { names, ...options } = BROWSERS[name];
  const variable = name.toUpperCase();
  const executablePath = process.env[variable] ?? names.map((program) => which(program)).find(Boolean);
  if (!executablePath) throw new Error(`install ${name}, or set $${variable} to its program`);
  return puppeteer.launch({ executablePath, ...options });
}

/** A new tab, and the list of all that it and its workers log or throw. */
export async function openTab(browser) {
  const page = await browser.newPage();
  const noise = [];
  page.on('console', (message) => message.type() !== 'debug' && noise.push(message.text()));
  page.on('pageerror', (error) => noise.push(error.message));
  return { page, noise };
}
