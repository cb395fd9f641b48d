import { defineConfig } from '@playwright/test';

/** These start their own servers, so they run beside the specs that share the demo. */
const OWN_SERVERS = ['journey.spec.ts', 'sign-in.spec.ts'];

export default defineConfig({
  testDir: 'console',
  workers: 2,
  forbidOnly: true,
  timeout: 300_000,
  expect: { timeout: 90_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1360, height: 860 },
    locale: 'en-US',
    actionTimeout: 90_000,
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: 'console', workers: 1, testMatch: '*.spec.ts', testIgnore: OWN_SERVERS },
    { name: 'console', workers: 1, testMatch: OWN_SERVERS },
    { name: 'stories', testMatch: '*-story.ts', timeout: 1_800_000, expect: { timeout: 180_000 } },
    { name: 'screenshots', testMatch: 'screenshots.ts' },
  ],
});
