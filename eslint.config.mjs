import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build', 'dist', 'js/generated'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.{ts,mts,cts}'],
    extends: [typescript.configs.recommended],
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      // `arguments` shows a function what it was given beyond its declared type, which it then refuses.
      'prefer-rest-params': 'off',
    },
  },
  // These namespaces only declare ops, such as `sw.fft.*`.
  { files: ['js/ops/*.ts'], rules: { '@typescript-eslint/no-namespace': 'off' } },
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['tests/**'], languageOptions: { globals: globals.jest } },
  {
    files: [
      'examples/playground/**',
      'examples/video/**',
      'tests/browser/**',
      'tests/install/app/web/**',
      'bench/browser*',
      'bench/harness/page.mjs',
    ],
    languageOptions: { globals: globals.browser },
  },
  // Emscripten checks these functions' parameter counts against the C declarations.
  { files: ['bindings/*.js'], rules: { 'no-unused-vars': ['error', { args: 'none' }] } },
);
