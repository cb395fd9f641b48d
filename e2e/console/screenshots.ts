import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { DrillPage } from './pages/drill-page';
import { stageOf } from './pages/plan-pages';
import { GROUP, groupPath, PLAN, planPath } from './support/demo';
import { test } from './support/fixtures';

const image = (name: string) => fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));

test.use({ viewport: { width: 1360, height: 1080 } });

test('pictures for the README and the manual', async ({ app, page, demo }) => {
  const picture = async (name: string) => {
    await page.mouse.move(0, 0);
    await page.screenshot({ path: image(name), animations: 'disabled' });
  };
  const drill = new DrillPage(page);
  await app.signInByLink('admin');
  await app.open(`${groupPath(GROUP)}&action=drill`);
  await drill.start.click();
  await expect(drill.fact('Copies')).toHaveText('Cleaned up');

  await app.open(planPath(PLAN));
  await expect(stageOf(page, 2)).toHaveText([/Ready/, /Ready/]);
  await picture('plan');

  await app.open(`${groupPath(GROUP)}&action=fail-over`);
  await app.wizard.goToReview();
  await app.wizard.start.click();
  await app.failover.expectOutcome('Completed');
  await page.emulateMedia({ colorScheme: 'dark' });
  await app.expectTheme('dark');
  await picture('failover');

  await page.emulateMedia({ colorScheme: 'light' });
  await app.open('/');
  await expect(app.overview.verdict).toContainText('Yes');
  await expect(app.overview.link).toContainText('In sync');
  await app.expectLoaded('Overview');
  await picture('overview');

  await demo.sandbox('fault', 'site-down', 'cluster1');
  await expect(app.overview.siteDownBanner).toBeVisible();
  await expect(app.overview.site('cluster1')).toContainText('Stale');
  await expect(app.overview.verdict).toContainText('Partly');
  await picture('site-down');
});
