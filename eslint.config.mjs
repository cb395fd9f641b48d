import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

const workspace = ['api', 'kube', 'drbd', 'sandbox', 'operator', 'backend', 'frontend', 'tsrctl'];
const untyped = ['**/*.test.{ts,tsx}', '**/test/**', 'e2e/**', '**/*.mjs', '**/*.config.ts'];

/** Imports point one way: a folder may use only the workspace packages listed for it. */
function mayImport(folder, allowed, typesOnly = []) {
  const patterns = workspace
    .filter((name) => !allowed.includes(name))
    .map((name) => ({
      regex: `^@site-recovery/(?!(${allowed.join('|')})$)${name}(/|$)`,
      allowTypeImports: typesOnly.includes(name),
      message: `${folder} may import only: ${allowed.join(', ') || 'no workspace package'}.`,
    }));
  patterns.push({
    regex: String.raw`^(\.\./)+((apps|packages)/|(api|kube|drbd|sandbox|operator|site-recovery-\w+)/src)`,
    message: 'Import another package by its name, not by a path.',
  });
  return {
    files: [`${folder}/**/*.{ts,tsx}`],
    ignores: untyped,
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  globalIgnores(['**/dist/', '**/out/', '**/.next/', '**/next-env.d.ts', '.sandbox*/', '**/test-results/']),
  js.configs.recommended,
  tseslint.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      eqeqeq: 'error',
      'max-lines': ['error', { max: 400, skipBlankLines: true, skipComments: true }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  mayImport('packages/api', []),
  mayImport('packages/kube', []),
  mayImport('packages/drbd', []),
  mayImport('packages/sandbox', ['api', 'kube', 'drbd']),
  mayImport('packages/release', ['api', 'sandbox']),
  mayImport('operator', ['api', 'kube', 'drbd']),
  mayImport('apps/site-recovery-backend', ['api', 'kube']),
  mayImport('apps/site-recovery-frontend', ['api', 'kube/user-yaml'], ['backend']),
  mayImport('apps/tsrctl', ['api', 'kube']),
  {
    files: untyped,
    extends: [tseslint.configs.disableTypeChecked],
    languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      '@typescript-eslint/no-explicit-any': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
);
