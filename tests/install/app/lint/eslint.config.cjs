const { defineConfig } = require('eslint/config');
const stridewise = require('stridewise/eslint');
const typescript = require('typescript-eslint');

module.exports = defineConfig(stridewise.configs.recommended, {
  files: ['*.mts'],
  languageOptions: { parser: typescript.parser, parserOptions: { projectService: true } },
});
