import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { FOLDERS, imports } from './eslint-imports.js';

const fronts = ['lsp', 'cli'];
const openToFronts = ['base', 'syntax', 'workspace', 'edit', 'service', ...fronts];
const throughService = {
  regex: `^(\\.\\./)+((${FOLDERS.filter((folder) => !openToFronts.includes(folder)).join('|')})/|service/(?!index\\.js$))`,
  message: 'A front reaches the engine through service/index.js.',
};

const restrictedImports = FOLDERS.map((folder) => ({
  files: [`server/src/${folder}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          ...(fronts.includes(folder) ? [throughService] : []),
          ...(folder === 'syntax' ? [] : [{ regex: '^web-tree-sitter$', message: 'Only syntax/ sees tree-sitter.' }]),
          ...(folder === 'workspace' ? [] : [{ regex: '^(node:)?fs', message: 'Only workspace/ reads the disk.' }]),
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', '.ci/tools'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  restrictedImports,
  {
    files: ['server/src/**/*.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'Property[kind="get"]', message: 'V8 keeps it, and its snapshot, for good. Use withGetter.' },
      ],
    },
  },
  { files: ['server/src/**/*.ts'], plugins: { local: { rules: { imports } } }, rules: { 'local/imports': 'error' } },
);
