import { defineConfig } from 'eslint/config';
import stridewise from 'stridewise/eslint';
import typescript from 'typescript-eslint';

export default defineConfig(stridewise.configs.recommended, {
  files: ['*.mts'],
  languageOptions: { parser: typescript.parser, parserOptions: { projectService: true } },
});
