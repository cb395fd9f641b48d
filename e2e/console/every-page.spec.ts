// The form for a new group, and the states that only an operation reaches,
// are checked where journey.spec.ts and plan-story.ts meet them.
import { expect } from '@playwright/test';
import { SECTIONS } from './pages/console-app';
import { GROUP, groupPath, PLAN, planPath, ZONE } from './support/demo';
import { test } from './support/fixtures';

const OTHER_PAGES: [path: string, heading: string, dialog?: string][] = [
  ['/zones/new', 'Zones', 'Create a zone'],
  [`/zones/details?namespace=${ZONE}&name=production`, 'Production'],
  [`/vms/details?namespace=${ZONE}&name=shop/orders-db`, 'orders-db'],
  [`/groups/edit?namespace=${ZONE}&name=${GROUP}`, `Edit ${GROUP}`],
  [groupPath(GROUP), GROUP],
  [planPath(PLAN), PLAN],
  ['/hooks/new', 'Create hook'],
  [`${groupPath(GROUP)}&action=drill`, GROUP, `Run a drill of ${GROUP}`],
];

test('every page and tab is accessible in both themes, and fits a tablet', async ({ app, page }) => {
  const check = async (heading: string) => {
    await app.expectLoaded(heading);
    await app.expectAccessible();
    await app.expectToFitTablet();
  };
  await app.signInByLink('admin');
  for (const section of SECTIONS) {
    await test.step(section, async () => {
      await app.goTo(section);
      await check(section);
    });
  }
  for (const [path, heading, dialog] of OTHER_PAGES) {
    await test.step(path, async () => {
      await app.open(path);
      if (dialog) await expect(page.getByRole('dialog', { name: dialog })).toBeVisible();
      await check(heading);
      if (dialog) return;
      for (const tab of await page.getByRole('tab', { selected: false }).allInnerTexts()) {
        await page.getByRole('tab', { name: tab }).click();
        await expect(page.getByRole('tabpanel', { name: tab })).toBeVisible();
        await check(heading);
      }
    });
  }
});
