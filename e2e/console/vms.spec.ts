import { expect } from '@playwright/test';
import { ZONE } from './support/demo';
import { test } from './support/fixtures';

test('filters, sort, page and selection are in the address', async ({ app, page }) => {
  const { vms } = app;
  await app.signInByLink('operator', '/vms?size=10', 'Virtual machines');
  await vms.filterBy('Protection', 'Protected');
  await vms.sortBy('Name');
  await page.getByRole('button', { name: 'Go to next page' }).click();
  await expect(vms.names).toHaveText(['directory', 'catalog-api']);
  await vms.checkbox('directory').press('Space');

  for (const comeBack of [
    () => page.reload(),
    async () => {
      await vms.open('catalog-api');
      await expect(app.heading).toHaveText('catalog-api');
      await page.goBack();
    },
  ]) {
    await comeBack();
    await expect(vms.names).toHaveText(['directory', 'catalog-api']);
    await expect(vms.checkbox('directory')).toBeChecked();
    await expect(vms.checkbox('catalog-api')).not.toBeChecked();
  }

  await vms.search.fill('print');
  await page.getByRole('button', { name: 'Show everything' }).click();
  await expect(vms.cell('warehouse', 'Site')).toHaveText('cluster2');
  await expect(vms.cell('print-cluster', 'Protection')).toContainText('witness is a shared disk');
  await expect(await vms.menuItem('print-cluster', 'Protect')).toBeDisabled();
});

test('VMs are protected with a held restart, and unprotected again', async ({ app, page, demo }) => {
  const { vms } = app;
  const { dialog } = vms;
  const instanceId = async () => (await demo.get('cluster1', 'vmi/wiki', '-n', 'intranet')).metadata.uid;
  const firstRun = await instanceId();
  await app.signInByLink('operator', '/vms', 'Virtual machines');
  await vms.filterBy('Namespace', 'intranet');
  await page.getByRole('checkbox', { name: 'Select all' }).click();

  await vms.protectButton.click();
  await expect(vms.candidate('print-cluster')).toBeDisabled();
  await app.expectAccessible();
  await vms.next();
  await expect(dialog).toContainText('1 VM restarts once');
  await dialog.getByLabel('At a time that I choose').check();
  await dialog.getByLabel('Restart no earlier than').fill('2020-01-01T03:00');
  await expect(dialog.getByRole('button', { name: 'Next' })).toHaveAccessibleDescription(/has passed/);
  await app.expectAccessible();
  await dialog.getByLabel('Restart no earlier than').fill('2099-01-01T03:00');
  await vms.next();
  await expect(dialog).toContainText('intranet/archive and intranet/wiki');
  await app.expectAccessible();
  await vms.finishWizard();

  await expect(vms.cell('archive', 'Protection')).toHaveText('Protected');
  await expect(vms.cell('archive', 'State')).toHaveText('Stopped');
  await expect(vms.cell('wiki', 'Protection')).toContainText('Waiting to restart');
  expect(await instanceId()).toBe(firstRun);
  await (await vms.menuItem('wiki', 'Restart now')).click();
  await dialog.getByRole('button', { name: 'Restart now' }).click();
  await expect(vms.cell('wiki', 'Protection')).toHaveText('Protected');
  expect(await instanceId()).not.toBe(firstRun);

  await page.getByRole('checkbox', { name: 'Select all' }).click();
  await page.getByRole('button', { name: 'Unprotect 2' }).click();
  await expect(dialog.getByRole('button', { name: 'Unprotect' })).toBeDisabled();
  await dialog.getByLabel('At a time that I choose').check();
  await dialog.getByLabel('Restart no earlier than').fill('2099-01-01T03:00');
  await app.expectAccessible();
  await dialog.getByLabel('to confirm').fill('unprotect');
  await page.keyboard.press('Enter');
  await expect(vms.cell('archive', 'Protection')).toHaveText('Not protected');
  await expect(vms.cell('wiki', 'Protection')).toContainText(/Waiting to unprotect.*held until/);
  await app.expectAccessible();
  await (await vms.menuItem('wiki', 'Restart now')).click();
  await dialog.getByRole('button', { name: 'Restart now' }).click();
  for (const name of ['archive', 'wiki'])
    await expect(vms.cell(name, 'Protection')).toHaveText('Not protected');
  await expect(vms.cell('wiki', 'State')).toHaveText('Running');
  expect((await demo.get('quorum', 'pr', '-n', ZONE)).items).toHaveLength(12);
});
