// Upkeep on the demo: a node evacuated, a replica verified and re-seeded, a snapshot discarded, a site rebuilt,
// a VM unprotected.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import type { ConsoleApp } from './pages/console-app';
import { DataTable } from './pages/data-table';
import { fact } from './pages/fact';
import { OperationPage } from './pages/operation-page';
import { ZONE } from './support/demo';
import { test } from './support/fixtures';

const GROUP = 'back-office-pg';
const VM_PATH = `/vms/details?namespace=${ZONE}&name=back-office/directory`;
const ZONE_PATH = `/zones/details?namespace=${ZONE}&name=production`;

test.describe.configure({ mode: 'serial' });

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function confirm(app: ConsoleApp, page: Page, label: string) {
  await app.expectAccessible();
  await page.getByRole('dialog').getByRole('button', { name: label, exact: true }).click();
}

async function expectCompleted(app: ConsoleApp, page: Page, headline: string) {
  await new OperationPage(page).expectOutcome('Completed');
  await expect(page.getByRole('heading', { name: headline })).toBeVisible();
  await app.expectAccessible();
  await app.expectToFitTablet();
}

test('a replica is verified, and re-seeded on another node', async ({ app, page }) => {
  await app.signInByLink('admin', VM_PATH, 'directory');
  await button(page, 'Verify').click();
  await confirm(app, page, 'Verify');
  await expectCompleted(app, page, 'The copies are identical');

  await page.getByRole('link', { name: 'back-office/directory' }).click();
  await expect(fact(page, 'Last verified')).toContainText('The copies are identical');
  const before = await fact(page, 'Standby').getByRole('link').innerText();
  const other = before.endsWith('1') ? 'cluster2-worker-2' : 'cluster2-worker-1';
  await button(page, 'Re-seed').click();
  const consent = page.getByLabel('Give up the old copy even if it is usable');
  await page.getByLabel('Node for the new copy').selectOption(before);
  await expect(consent).not.toBeChecked();
  await app.expectAccessible();
  await page.getByLabel('Node for the new copy').selectOption(other);
  await expect(consent).toBeHidden();
  await confirm(app, page, 'Re-seed');
  await expectCompleted(app, page, 'The VM has two current copies again');
  await expect(fact(page, 'Old copy')).toHaveText(before);
  await expect(fact(page, 'New copy')).toHaveText(other);
});

test('divergent data is listed, and discarded once the VM’s name is typed', async ({ app, page, demo }) => {
  await app.signInByLink('admin', VM_PATH, 'directory');
  await demo.sandbox('fault', 'link-down');
  const snapshots = new DataTable(page, 'Kept snapshots');
  await expect(snapshots.column('Holds')).toContainText(['Before a resync']);
  const writesAlone = async () => {
    const { status } = await demo.get('quorum', `replicationgroupstatus/${GROUP}`, '-n', ZONE);
    return status.virtualMachines.every(
      ({ reason, unpairedSince }) => reason === 'LinkDown' && unpairedSince,
    );
  };
  await expect.poll(writesAlone).toBe(true);
  await demo.create({
    apiVersion: 'siterecovery.trilio.io/v1alpha1',
    kind: 'FailoverRequest',
    metadata: { name: 'diverge', namespace: ZONE },
    spec: {
      protectionGroupRef: { name: GROUP },
      failoverType: 'unplanned',
      targetCluster: 'cluster2',
      acceptDataLoss: true,
    },
  });
  await demo.kubectl('quorum', 'wait', '-n', ZONE, 'fr/diverge', '--for=condition=Ready', '--timeout=2m');
  await demo.sandbox('fault', 'link-up');
  await demo.kubectl(
    'quorum',
    'wait',
    '-n',
    ZONE,
    `pg/${GROUP}`,
    '--for=condition=FailoverReady',
    '--timeout=2m',
  );

  await expect(snapshots.column('Holds')).toHaveText([/^Divergent data/]);
  await expect(snapshots.column('Size')).toHaveText([/^\d+(\.\d)? [MG]iB$/]);
  await snapshots.table.scrollIntoViewIfNeeded();
  await app.expectAccessible();
  await snapshots.table.getByRole('button', { name: /^Actions for/ }).click();
  await page.getByRole('menuitem', { name: 'Discard' }).click();
  await expect(button(page, 'Discard')).toBeDisabled();
  await page.getByLabel('to confirm').fill('directory');
  await confirm(app, page, 'Discard');
  await expectCompleted(app, page, 'Snapshot discard completed');
  await page.getByRole('link', { name: 'back-office/directory' }).click();
  await expect(fact(page, 'Active')).toContainText('cluster2');
  await expect(snapshots.table).toBeHidden();
});

test('a node’s page tells what a drain would do, and evacuates the node', async ({ app, page }) => {
  await app.signInByLink('operator', VM_PATH, 'directory');
  await fact(page, 'Active').getByRole('link').click();
  await expect(page.getByRole('heading', { name: /A drain would wait for \d VMs?/ })).toBeVisible();
  await expect(button(page, 'Evacuate')).toHaveAccessibleDescription(/takes the site-recovery-admin role/);
  const node = await app.heading.innerText();

  await app.signOut();
  await expect(page.getByLabel('Token')).toBeVisible();
  await app.signInByLink('admin', `${ZONE_PATH}&tab=nodes`, 'Production');
  await new DataTable(page, 'Nodes').open(node);
  const held = new DataTable(page, 'VMs with a copy on this node');
  await expect(held.cell('directory', 'In a drain')).toContainText('Holds the drain up');
  await app.expectAccessible();
  await app.expectToFitTablet();
  await button(page, 'Evacuate').click();
  await expect(page.getByRole('list', { name: 'Groups that move' })).toContainText(GROUP);
  await confirm(app, page, 'Evacuate');
  await expectCompleted(app, page, 'The node can be drained');
  await expect(fact(page, 'Groups moved')).toHaveText('1 of 1');

  await page.getByRole('link', { name: `Go to ${node}` }).click();
  await expect(held.cell('directory', 'In a drain')).toContainText('Replication pauses');
  await expect(page.getByRole('heading', { name: /finishes by itself/ })).toBeVisible();
  await app.expectAccessible();
});

test('a lost site is pointed at a new cluster, confirmed and rebuilt', async ({ app, page, demo }) => {
  await app.signInByLink('admin', ZONE_PATH, 'Production');
  await demo.sandbox('fault', 'site-replace', 'cluster2');
  await button(page, 'Actions').click();
  await page.getByRole('menuitem', { name: 'Replace the kubeconfig of cluster2' }).click();
  const dialog = page.getByRole('dialog');
  await dialog
    .getByRole('textbox', { name: 'Kubeconfig', exact: true })
    .fill(await readFile(join(demo.dir, 'cluster2.kubeconfig'), 'utf8'));
  await dialog.getByLabel('is lost for good').check();
  await confirm(app, page, 'Test and replace');

  await expect(page.getByRole('heading', { name: /is now a different cluster/ })).toBeVisible();
  await app.expectAccessible();
  await button(page, 'Rebuild cluster2').click();
  await expect(dialog).toContainText((await demo.get('cluster2', 'ns/kube-system')).metadata.uid);
  await page.getByLabel('VMs to sync at once').selectOption('16');
  await page.getByLabel('to confirm').fill('cluster2');
  await confirm(app, page, 'Rebuild the site');
  await expect(fact(page, 'Protected again')).toHaveText('12 of 12', { timeout: 240_000 });
  await expectCompleted(app, page, 'The site is rebuilt');

  await app.goTo('Operations');
  const operations = new DataTable(page, 'Operations');
  await operations.filterBy('Type', 'Rebuild');
  await expect(operations.column('Status')).toHaveText(['Completed']);
});

test('a VM is unprotected at once, though a restart time is left on its request', async ({
  app,
  page,
  demo,
}) => {
  const { items } = await demo.get('quorum', 'pr', '-n', ZONE);
  const { metadata } = items.find(({ spec }) => spec.virtualMachineRef.name === 'directory');
  const hold = JSON.stringify({ spec: { restartNotBefore: '2099-01-01T00:00:00Z' } });
  await demo.kubectl('quorum', 'patch', 'pr', metadata.name, '-n', ZONE, '--type=merge', '-p', hold);

  await app.signInByLink('operator', '/vms', 'Virtual machines');
  await app.vms.search.fill('directory');
  await (await app.vms.menuItem('directory', 'Unprotect')).click();
  await page.getByLabel('to confirm').fill('directory');
  await confirm(app, page, 'Unprotect');
  await expect(app.vms.cell('directory', 'Protection')).toHaveText('Not protected');
});
