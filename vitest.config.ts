import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const exclude = ['**/node_modules/**', '**/dist/**'];
const onClusters = { testTimeout: 240_000, hookTimeout: 240_000 };

export default defineConfig({
  plugins: [
    {
      name: 'shell-scripts-as-text',
      load: (id) =>
        id.endsWith('.sh') ? `export default ${JSON.stringify(readFileSync(id, 'utf8'))}` : null,
    },
  ],
  test: {
    // An estate keeps about one core busy.
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{apps,operator,packages}/**/*.test.ts'],
          exclude: [...exclude, '**/*.cluster.test.ts'],
          testTimeout: 30_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'cluster',
          include: ['{apps,operator,packages}/**/*.cluster.test.ts', 'e2e/scenarios/**/*.test.ts'],
          exclude,
          ...onClusters,
        },
      },
      {
        extends: true,
        test: { name: 'extended', include: ['e2e/extended/**/*.test.ts'], exclude, ...onClusters },
      },
      {
        extends: true,
        test: { name: 'endurance', include: ['e2e/endurance/**/*.test.ts'], exclude, ...onClusters },
      },
      {
        extends: true,
        test: {
          name: 'kubevirt',
          include: [
            'e2e/kubevirt/**/*.test.ts',
            'e2e/endurance/any-vm.test.ts',
            'e2e/scenarios/failover.test.ts',
            'e2e/extended/{drill,lifecycle,kubevirt-faults,safeguards}.test.ts',
          ],
          // Or running one of these files by its name would run it here too, and fail.
          exclude: process.env.KUBEVIRT_BIN_DIR ? exclude : ['**'],
          env: { REAL_KUBEVIRT: 'true' },
          ...onClusters,
        },
      },
      {
        extends: true,
        test: {
          name: 'lab',
          include: ['e2e/lab/**/*.test.ts'],
          tags: [{ name: 'story', description: 'Strings together steps that other cases test one by one' }],
          exclude,
          ...onClusters,
          fileParallelism: false,
          testTimeout: 600_000,
          hookTimeout: 900_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'real-stack',
          include: ['e2e/real-stack/**/*.test.ts'],
          exclude,
          testTimeout: 3_600_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
