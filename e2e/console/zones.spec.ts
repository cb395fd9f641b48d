import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { fact } from './pages/fact';
import { ZoneWizard } from './pages/zone-wizard';
import { ZONE } from './support/demo';
import { test } from './support/fixtures';

const openTab = (page: Page, name: string) => page.getByRole('tab', { name }).click();
const row = (page: Page, hasText: string) => page.getByRole('row').filter({ hasText });

async function choose(page: Page, menu: string, action: string) {
  await page.getByRole('button', { name: menu, exact: true }).click();
  await page.getByRole('menuitem', { name: action }).click();
}

async function confirm(page: Page, button: string) {
  await page.getByRole('dialog').getByRole('button', { name: button }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

// every-page.spec.ts runs axe on the list and on each tab, so here it runs only on states that the demo lacks.
test('an admin creates a second zone, tunes it and deletes it', async ({ app, page, demo }) => {
  const wizard = new ZoneWizard(page);
  const kubeconfigOf = (name: string) => readFile(join(demo.dir, name), 'utf8');
  const stored = (...what: string[]) => demo.get('quorum', '-n', 'dr-branch', ...what);
  await app.signInByLink('admin', '/zones', 'Zones');

  await test.step('the wizard says what is wrong, and goes on once it is mended', async () => {
    await page.getByRole('button', { name: 'Create zone' }).click();
    await wizard.field('Name').fill('production');
    await expect(wizard.nextButton).toHaveAccessibleDescription(/already has the zone production/);
    await wizard.field('Name').fill('branch');
    await wizard.field('Display name').fill('<b>Branch</b>');
    await wizard.next();

    await wizard.field('Site name').fill('north');
    await wizard.field('Kubeconfig').fill('clusters: [');
    await expect(wizard.nextButton).toHaveAccessibleDescription('Test the connection first.');
    await wizard.testConnection();
    await expect(wizard.testResult).toContainText('does not parse as YAML or JSON');

    // As Windows PowerShell saves it, with a context for each of the three clusters.
    const everyday = `\uFEFF${await kubeconfigOf('kubeconfig')}`.replaceAll('\n', '\r\n');
    await wizard.upload(Buffer.from(everyday, 'utf16le'));
    await wizard.dialog.getByLabel('Context').selectOption('quorum');
    await wizard.testConnection();
    await expect(wizard.testResult).toContainText('It is the quorum cluster');
    await expect(wizard.nextButton).toHaveAccessibleDescription('The connection test failed.');
    await app.expectAccessible();
    await wizard.dialog.getByLabel('Context').selectOption('cluster1');
    await wizard.testConnection();
    await wizard.next();

    await wizard.field('Site name').fill('south');
    await wizard.field('Kubeconfig').fill(await kubeconfigOf('cluster1.kubeconfig'));
    await wizard.testConnection();
    await expect(wizard.testResult).toContainText('Both kubeconfigs lead to the same cluster');
    await wizard.field('Kubeconfig').fill(await kubeconfigOf('cluster2.kubeconfig'));
    await wizard.testConnection();
    await wizard.next();

    await wizard.field('Namespace labels').fill('team=branch');
    await page.getByLabel('Encrypt replication').uncheck();
    await app.expectAccessible();
    await wizard.next();
    await wizard.dialog.getByRole('button', { name: 'YAML' }).click();
    await expect(wizard.dialog.getByRole('group', { name: 'YAML' })).toContainText('team: branch');
    await app.expectAccessible();
    await wizard.finish();
  });

  await test.step('it has opted out of encryption, until that is edited', async () => {
    await expect(fact(page, 'Encryption')).toHaveText('Opted out');
    await choose(page, 'Actions', 'Edit');
    await page.getByLabel('Encrypt replication').check();
    await confirm(page, 'Save');
    await expect(fact(page, 'Encryption')).toHaveText('WireGuard');
  });

  await test.step('its page shows components and nodes', async () => {
    await expect(app.heading).toHaveText('<b>Branch</b>');
    await expect(fact(page, 'VM namespaces')).toHaveText('team=branch');
    await expect(row(page, 'site-recovery-quorum-control-plane')).toContainText('2 of 2');
    await expect(row(page, 'drbd-node-agent')).toHaveCount(2);
    await openTab(page, 'Nodes');
    await expect(row(page, 'south')).toContainText([/Ready.*9\.\d/, /Ready.*9\.\d/]);
    await expect(page.getByRole('progressbar', { name: 'Pool use' })).toHaveCount(4);
  });

  await test.step('a network mapping, a tunable and a log level reach the cluster', async () => {
    await openTab(page, 'Networks');
    await page.getByRole('button', { name: 'Add mapping' }).click();
    await page.getByLabel('Network at north').fill('infra/vlan-10');
    await page.getByLabel('Network at south').fill('infra/vlan-20');
    await confirm(page, 'Save');
    await expect(row(page, 'infra/vlan-10')).toContainText('infra/vlan-20');
    await app.expectAccessible();
    expect((await stored('pz', 'branch')).spec.networkMappings).toEqual([
      { cluster1: 'infra/vlan-10', cluster2: 'infra/vlan-20' },
    ]);

    await openTab(page, 'Settings');
    await page.getByLabel('Node agents').selectOption('debug');
    await choose(page, 'Actions for drainTimeout', 'Edit');
    await page.getByLabel('Duration').fill('soon');
    await expect(page.getByRole('dialog')).toContainText('"soon" is not a duration');
    await page.getByLabel('Duration').fill('90s');
    await confirm(page, 'Save');
    await expect(row(page, 'get to stop')).toContainText('90s');
    expect((await stored('configmap', 'site-recovery-zone-config')).data.drainTimeout).toBe('90s');
    expect((await stored('configmap', 'site-recovery-logging')).data['level.drbd-node-agent']).toBe('debug');
  });

  await test.step('deleting it takes its name, and removes its kubeconfigs', async () => {
    await choose(page, 'Actions', 'Delete zone');
    await page.getByLabel('Type branch to confirm').fill('branch');
    await confirm(page, 'Delete zone');
    await expect(app.heading).toHaveText('Zones');
    await expect(row(page, 'dr-branch')).toBeHidden();
    await expect.poll(async () => JSON.stringify(await stored('secrets'))).not.toContain('-kubeconfig');
  });
});

test('a viewer sees a zone, and is told why nothing can be changed', async ({ app, page }) => {
  await app.signInByLink('viewer', '/zones', 'Zones');
  await expect(page.getByRole('button', { name: 'Create zone' })).toHaveAccessibleDescription(
    /site-recovery-admin/,
  );
  await row(page, ZONE).getByRole('link').click();
  await page.getByRole('button', { name: 'Actions', exact: true }).click();
  await expect(page.getByRole('menuitem', { name: 'site-recovery-admin' })).toHaveCount(4);
  await page.keyboard.press('Escape');
  await openTab(page, 'Settings');
  await expect(page.getByText('You may not change this zone’s settings')).toBeVisible();
  await expect(page.getByLabel('Whole zone')).toBeDisabled();
});
