// Lints texts and files with the built plugin, and one program of the compiler for all of them.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { Linter } = require('eslint');
const plugin = require('stridewise/eslint');
const ts = require('typescript');
const { parser } = require('typescript-eslint');

const root = join(__dirname, '../..');
const OPTIONS = { module: 'nodenext', lib: ['es2023'], types: [], allowJs: true, strict: true };

/** `files` maps paths to their texts, which need not be on disk. Gives the messages for each. */
function lintFiles(files, settings) {
  const { options } = ts.convertCompilerOptionsFromJson({ ...OPTIONS, ...settings }, root);
  const host = ts.createCompilerHost(options, true);
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
  const programs = [ts.createProgram([...files.keys()], options, host)];
  const config = [
    { files: ['**/*.{mts,mjs}'], languageOptions: { parser, parserOptions: { programs } } },
    plugin.configs.recommended,
  ];
  const linter = new Linter({ cwd: root });
  return [...files].map(([path, text]) => linter.verify(text, config, path));
}

const PRELUDE = `import * as sw from 'stridewise';
import { tensor as make, type Tensor } from 'stridewise';
declare const a: Tensor, b: Tensor, maybe: Tensor | undefined, n: number, list: number[], named: Record<string, Tensor>;
`;

/** For each line of TypeScript, what is reported: the rule, and the line after its fix or after each suggestion. */
function lintLines(lines, settings) {
  const files = new Map(lines.map((line, i) => [join(__dirname, `line${i}.mts`), PRELUDE + line]));
  const results = lintFiles(files, settings).map((messages, i) => {
    const apply = ({ range: [start, end], text }) =>
      lines[i].slice(0, start - PRELUDE.length) + text + lines[i].slice(end - PRELUDE.length);
    return messages.map(({ ruleId, message, fix, suggestions = [] }) => ({
      rule: ruleId ?? message,
      ...(fix ? { fixed: apply(fix) } : { suggested: suggestions.map((suggestion) => apply(suggestion.fix)) }),
    }));
  });
  return new Map(lines.map((line, i) => [line, results[i]]));
}

const readFiles = (paths) => new Map(paths.map((path) => [path, readFileSync(path, 'utf8')]));

module.exports = { lintFiles, lintLines, readFiles, root };
