// The entry of `stridewise/eslint`. It imports nothing at run time: the types come from the parser that the user sets.
import type { ESLint, Linter, Rule } from 'eslint';
import { literalDtype } from './literal-dtype';
import { noNegativeIndex } from './no-negative-index';
import { noTensorCondition } from './no-tensor-condition';
import { noTensorOperator } from './no-tensor-operator';

/** The plugin's name, for ESLint's cache and its messages. */
export const meta = { name: 'stridewise', namespace: 'stridewise' };

/** Each rule by its name. All need type information, from typescript-eslint's parser. */
export const rules: Record<string, Rule.RuleModule> = {
  'literal-dtype': literalDtype,
  'no-negative-index': noNegativeIndex,
  'no-tensor-condition': noTensorCondition,
  'no-tensor-operator': noTensorOperator,
};

/** `recommended` is one flat config, with every rule as an error. */
export const configs = {} as { recommended: Linter.Config };

/** An ESLint plugin that reports what run time cannot see in a port from Python. */
const plugin = { meta, rules, configs };

configs.recommended = {
  name: 'stridewise/recommended',
  plugins: { stridewise: plugin satisfies ESLint.Plugin },
  rules: Object.fromEntries(Object.keys(rules).map((name) => [`stridewise/${name}`, 'error'])),
};

export default plugin;
