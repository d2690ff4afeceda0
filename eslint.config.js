import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// A folder of server/src may import only from those before it; see docs/architecture.md.
const tiers = [
  'base',
  'syntax',
  'catalog',
  'workspace',
  'go',
  'api',
  'edit',
  'layers',
  'layouts',
  'generate',
  'refactor',
  'rules',
  'features',
  'service',
  'lsp',
  'cli',
];

const fronts = ['lsp', 'cli'];
const openToFronts = ['base', 'syntax', 'workspace', 'edit', 'service', ...fronts];
const throughService = {
  regex: `^(\\.\\./)+((${tiers.filter((tier) => !openToFronts.includes(tier)).join('|')})/|service/(?!index\\.js$))`,
  message: 'A front reaches the engine through service/index.js.',
};

const importsPointUp = tiers.map((tier, index) => ({
  files: [`server/src/${tier}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          { regex: `^(\\.\\./)+(${tiers.slice(index + 1).join('|')})/`, message: 'Imports point up the tiers only.' },
          ...(fronts.includes(tier) ? [throughService] : []),
          ...(tier === 'syntax' ? [] : [{ regex: '^web-tree-sitter$', message: 'Only syntax/ sees tree-sitter.' }]),
          ...(tier === 'workspace' ? [] : [{ regex: '^(node:)?fs', message: 'Only workspace/ reads the disk.' }]),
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
  importsPointUp,
);
