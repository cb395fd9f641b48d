// What needs no run. plan-story.ts has the rest.
import { expect } from '@playwright/test';
import { DataTable } from './pages/data-table';
import { fact } from './pages/fact';
import { EntityForm, PlanForm, RunWizard, stageOf } from './pages/plan-pages';
import { GROUP, PLAN, planPath, ZONE } from './support/demo';
import { test } from './support/fixtures';

test('a plan is drawn as it is edited, and saved over nobody’s change', async ({ app, page, demo }) => {
  const form = new PlanForm(page);
  await app.signInByLink('operator', '/plans/new', 'Create recovery plan');
  await form.name.fill(PLAN);
  await expect(form.submit).toHaveAccessibleDescription(/already has a plan/);
  await form.name.fill('shop');
  await form.text('Description').fill('<b>The shop</b>');
  await form.startAfter(GROUP, ['payments-pg']);
  await expect(stageOf(page, 2)).toHaveText([/^production-pg.*after payments-pg$/]);
  await form.openDependencies('payments-pg');
  await expect(form.dependency(GROUP)).toBeDisabled();
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await form.save('shop');
  await expect(page.getByRole('main')).toContainText('<b>The shop</b>');

  await app.group.choose('Edit plan');
  await form.text('Description').fill('');
  await demo.kubectl(
    'quorum',
    'patch',
    'recoveryplan',
    'shop',
    `-n=${ZONE}`,
    '--type=merge',
    '-p={"spec":{"description":"Theirs"}}',
  );
  await expect(form.submit).toHaveAccessibleDescription(/Someone changed this plan/);
  await page.getByRole('button', { name: 'Start again' }).click();
  await form.text('Description').fill('');
  await form.member('payments-pg').uncheck();
  await form.save('shop');
  expect((await demo.get('quorum', 'recoveryplan', 'shop', `-n=${ZONE}`)).spec).toEqual({
    groups: [{ name: GROUP }],
  });
  await app.deleteShown('plan', 'shop');
  await expect(new DataTable(page, 'Recovery plans').column('Name')).toHaveText([new RegExp(`^${PLAN}`)]);
});

test('an operator may drill a plan, and is told why they may not fail it over', async ({ app, page }) => {
  const wizard = new RunWizard(page);
  await app.signInByLink('operator', planPath(PLAN), PLAN);
  await expect(app.group.failOver).toHaveAccessibleDescription(/site-recovery-admin/);
  await app.group.runDrill.click();
  await wizard.goToReview();
  await expect(wizard.startDrill).toBeEnabled();

  await app.open(`/?action=recover&namespace=${ZONE}&site=cluster1`);
  await expect(wizard.choice(`The plan ${PLAN}`)).toBeChecked();
  await wizard.goToReview();
  await expect(wizard.start).toHaveAccessibleDescription(/site-recovery-admin/);
  await app.expectAccessible();
  await app.open('/hooks');
  await expect(page.getByRole('button', { name: 'Create hook' })).toHaveAccessibleDescription(
    /site-recovery-admin/,
  );
});

test.describe(() => {
  test.use({ timezoneId: 'Europe/Berlin' });

  test('a schedule is read back in words, with its next times', async ({ app, page }) => {
    const form = new EntityForm(page);
    await page.clock.setFixedTime('2031-03-01T12:00:00Z');
    await app.signInByLink('admin', '/schedules/new', 'Create drill schedule');
    await expect(form.select('Time zone')).toHaveValue('Europe/Berlin');
    await form.text('Cron expression').fill('30 2 * * SUN');
    await form.select('Time zone').selectOption('Asia/Tokyo');
    await expect(fact(page, 'In words')).toHaveText('At 02:30, only on Sunday');
    await expect(fact(page, 'Next drills').getByRole('listitem').first()).toHaveText(
      /^Sun, Mar 2, 2031, 02:30\s*Sat, Mar 1, 2031, 18:30, your time$/,
    );
    await app.expectAccessible();
  });
});

test('a report is refused without a session, and for what does not exist', async ({ app, page, demo }) => {
  const ask = async (query: string) => {
    const response = await page.request.get(`${demo.consoleUrl}/api/report?namespace=${ZONE}&${query}`);
    return [response.status(), await response.text()];
  };
  expect(await ask('kind=PlanRun&name=none')).toEqual([401, expect.stringContaining('Sign in')]);
  await app.signInByLink('viewer');
  expect(await ask('kind=PlanRun&name=none')).toEqual([
    404,
    expect.stringContaining('no PlanRun named none'),
  ]);
  expect(await ask('kind=Hook&name=none')).toEqual([400, expect.stringContaining('kind')]);
});
