// One administrator's whole story, from an empty install. The tests run in order, and each builds on the last.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ZONE_CONFIG_MAP } from '@site-recovery/api';
import type { ConsoleApp } from './pages/console-app';
import { DataTable } from './pages/data-table';
import { DrillPage } from './pages/drill-page';
import { fact } from './pages/fact';
import { GroupForm } from './pages/group-form';
import { ZoneWizard } from './pages/zone-wizard';
import type { Demo } from './support/demo';
import { test } from './support/fixtures';
import { createVms } from './support/setup';

const GROUP = 'web-shop';
/** In boot order. */
const NAMES = ['db', 'api', 'web'];
const VMS = NAMES.map((name) => `shop/${name}`);
const CLUSTERS = { east: 'cluster1', west: 'cluster2' } as const;
type Site = keyof typeof CLUSTERS;

const each = <T>(value: T) => VMS.map(() => value);

/** As OpenShift publishes its console's address. */
async function announceConsole(demo: Demo, site: Site, consoleURL: string) {
  const namespace = 'openshift-config-managed';
  const items = [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { namespace, name: 'console-public' },
      data: { consoleURL },
    },
  ];
  await demo.create({ apiVersion: 'v1', kind: 'List', items }, CLUSTERS[site]);
}

async function runningAt(demo: Demo, site: Site, namespace = 'shop') {
  const { items } = await demo.get(CLUSTERS[site], 'virtualmachineinstances', '-n', namespace);
  return items.length;
}

async function openGroup(app: ConsoleApp) {
  await app.goTo('Protection groups');
  await app.groups.open(GROUP);
}

test.describe.configure({ mode: 'serial' });
test.use({ empty: true });
test.beforeEach(({ app }) => app.signInByLink('admin'));

test('create a zone, and protect three VMs', async ({ app, page, demo }) => {
  await createVms(demo, 'shop', NAMES);
  await app.expectAccessible();
  await app.overview.nextStep.click();
  const cluster = async (name: Site) => ({
    name,
    kubeconfig: await readFile(join(demo.dir, `${CLUSTERS[name]}.kubeconfig`), 'utf8'),
  });
  await new ZoneWizard(page).create({
    name: 'metro',
    clusters: [await cluster('east'), await cluster('west')],
  });

  await app.goTo('Virtual machines');
  await app.vms.protect(NAMES);
  for (const name of NAMES) await expect(app.vms.cell(name, 'Protection')).toHaveText('Protected');
});

test('group them, and edit the boot order', async ({ app, page }) => {
  const form = new GroupForm(page);
  await app.goTo('Protection groups');
  await page.getByRole('button', { name: 'Create group' }).click();
  await form.name.fill('Web shop');
  await expect(form.submit).toHaveAccessibleDescription(/lower-case/);
  await form.name.fill(GROUP);
  await expect(form.submit).toHaveAccessibleDescription(/at least one/);
  for (const vm of VMS) await form.member(vm).check();
  await form.bootBatch('shop/api').fill('2');
  await app.expectAccessible();
  await form.submit.click();
  await expect(app.group.members('Batch')).toHaveText(['1', '1', '2']);

  await app.group.choose('Edit group');
  await form.bootBatch('shop/web').fill('2');
  await form.submit.click();
  await expect(app.group.members('Batch')).toHaveText(['1', '2', '2']);
  await expect(app.group.members('Virtual machine')).toHaveText(VMS);
  await expect(app.group.readiness).toHaveText('Ready');
  await app.group.openTab('Disks');
  await expect(page.locator('[data-label="Standby copy"]')).toHaveText(each('Up to date'));
});

test('drill, inspect the copies, and clean up', async ({ app, page, demo }) => {
  const drill = new DrillPage(page);
  await app.goTo('Drills');
  await app.group.runDrill.click();
  await drill.keepCopies.check();
  await drill.start.dblclick();
  await drill.expectOutcome('Succeeded');
  await expect(drill.column('Copy')).toHaveText(each(/^Passed in /));
  await expect(drill.fact('Boot time')).toHaveText(/\d s$/);

  const testNamespace = await drill.fact('Test namespace').innerText();
  await expect(drill.consoles).toHaveText(each(new RegExp(`^virtctl .*${testNamespace}`)));
  await announceConsole(demo, 'west', 'https://console.west.example');
  await expect(drill.consoles.getByRole('link').first()).toHaveAttribute(
    'href',
    `https://console.west.example/k8s/ns/${testNamespace}/kubevirt.io~v1~VirtualMachine/db/console`,
  );
  expect([await runningAt(demo, 'east'), await runningAt(demo, 'west', testNamespace)]).toEqual([3, 3]);
  await app.expectAccessible();

  await drill.cleanUp();
  await expect(drill.fact('Copies')).toHaveText('Cleaned up');
  expect(await runningAt(demo, 'west', testNamespace)).toBe(0);
  await drill.backToGroup(GROUP);
  await expect(fact(page, 'Last good drill')).toHaveText(/ ago$/);
});

test('with the link down, a failover that would lose data is refused and says what to do', async ({
  app,
  demo,
}) => {
  await openGroup(app);
  await demo.sandbox('fault', 'link-down');
  await expect(app.group.readiness).toHaveText('Not ready');
  await app.group.failOver.click();
  await app.wizard.goToReview();
  await expect(app.wizard.start).toHaveAccessibleDescription(/needs its checks to pass/);

  await app.wizard.goTo('Type and target');
  await app.wizard.choice('Unplanned').check();
  await app.wizard.goToReview();
  await expect(app.wizard.dialog).toContainText('west may lack recent writes of 3 VMs');
  await app.wizard.acceptDataLoss.check();
  await app.wizard.typedName.fill('web');
  await expect(app.wizard.start).toBeDisabled();
  await app.wizard.typedName.fill(GROUP);
  await expect(app.wizard.start).toBeEnabled();
  await app.expectAccessible();

  await app.wizard.acceptDataLoss.uncheck();
  await app.wizard.start.click();
  await app.failover.expectOutcome('Failed');
  await expect(app.failover.main).toContainText(/Refused: west.* may lack acknowledged writes/);
  await expect(app.failover.main).toContainText('What to do next: If east can be brought back');
  await expect(app.failover.at('east')).toHaveText(each(/^Untouched/));
  await Promise.all([demo.sandbox('fault', 'link-up'), app.expectAccessible()]);
});

test('fail over as planned, with a double click', async ({ app, page, demo }) => {
  await openGroup(app);
  await expect(app.group.readiness).toHaveText('Ready');
  await app.group.failOver.click();
  await expect(app.wizard.choice(/^Planned Recommended/)).toBeChecked();
  await expect(app.wizard.choice('west')).toBeChecked();
  await app.wizard.next();
  await expect(app.wizard.dialog).toContainText('Target reachable: passing');
  await app.wizard.next();
  await expect(app.wizard.bootOrder).toHaveText(['db', 'apiweb']);
  await app.wizard.dialog.getByLabel('Seconds for the VMs to stop').fill('90');
  await app.wizard.next();
  await expect(app.wizard.dialog).toContainText('No data is at stake');
  await app.wizard.next();
  await expect(app.wizard.acceptDataLoss).toBeHidden();
  expect(await app.wizard.yaml()).toContain('drainTimeoutSeconds: 90');

  await app.wizard.start.dblclick();
  await app.failover.expectOutcome('Completed');
  await expect(app.failover.at('east')).toHaveText(each(/^Stopped after /));
  await expect(app.failover.at('west')).toHaveText(each(/^Running after /));
  for (const timeline of await app.failover.timelines.all())
    await expect(timeline).toHaveAccessibleName(
      /Stopping for .*, Down for .*, Starting for .*, Running from/,
    );
  await expect(app.failover.timelines).toHaveCount(VMS.length);
  await expect(app.failover.fact('Recovery time')).toHaveText(/\d s$/);
  await expect(app.failover.fact('Requested by')).toContainText('admin');
  await app.expectAccessible();

  const planned = (await demo.get('quorum', 'fr', '-A')).items.filter(
    ({ spec }) => spec.failoverType === 'planned',
  );
  expect(planned).toMatchObject([{ spec: { drainTimeoutSeconds: 90 } }]);
  expect([await runningAt(demo, 'east'), await runningAt(demo, 'west')]).toEqual([0, 3]);
  await app.failover.backToGroup(GROUP);
  await expect(page.getByRole('button', { name: 'Fail back' })).toBeEnabled();
  await expect(app.group.readiness).toHaveText('Ready');
});

test('lose that site, and recover from the overview’s banner', async ({ app, page, demo }) => {
  // The page now remembers a healthy group, which must not be what the wizard starts from.
  await openGroup(app);
  await expect(app.group.activeSite).toHaveText('west');
  await app.goTo('Overview');
  await demo.sandbox('fault', 'site-down', CLUSTERS.west);
  await expect(app.overview.siteDownBanner).toContainText('west');
  await app.expectAccessible();
  await app.overview.recover(GROUP);
  await expect(app.wizard.choice('Unplanned Recommended')).toBeChecked();
  await expect(page.locator('[data-label="State"]')).toHaveText(each(/Stale, from .* ago/));
  await app.expectAccessible();
  await app.wizard.goToReview();
  await app.wizard.start.click();
  await app.failover.expectOutcome('Completed');
  await expect(app.failover.at('east')).toHaveText(each(/Running/));
  await expect(app.failover.fact('Data loss')).toHaveText('None');
  expect(await runningAt(demo, 'east')).toBe(3);
});

test('a failback that comes too early waits for the lost site, and is aborted', async ({ app, demo }) => {
  await openGroup(app);
  // It waits in its first step for as long as this allows.
  const patience = `-p=${JSON.stringify({ data: { checkTimeout: '10m' } })}`;
  await demo.kubectl('quorum', 'patch', 'cm', ZONE_CONFIG_MAP, '-n=dr-metro', '--type=merge', patience);
  await app.group.failOver.click();
  await expect(app.wizard.dialog).toContainText('The standby site cannot be reached');
  await app.wizard.choice('Unplanned').check();
  await app.wizard.goToReview();
  await app.wizard.start.click();
  await expect(app.failover.status).toHaveText('In progress');
  await expect(app.failover.fact('Elapsed')).toHaveText(/\d s$/);
  await app.failover.abort.click();
  await app.failover.confirmAbort();
  await app.failover.expectOutcome('Aborted');
  expect(await runningAt(demo, 'east')).toBe(3);
});

test('the site returns, the group fails back, and no write was lost', async ({ app, demo }) => {
  await demo.sandbox('fault', 'site-up', CLUSTERS.west);
  await openGroup(app);
  await expect(app.group.readiness).toHaveText('Ready');
  await app.group.failOver.click();
  await app.wizard.goToReview();
  await app.wizard.start.click();
  await app.failover.expectOutcome('Completed');
  expect([await runningAt(demo, 'east'), await runningAt(demo, 'west')]).toEqual([0, 3]);

  for (const report of await Promise.all(VMS.map((vm) => demo.sandbox('writes', vm)))) {
    const { acknowledged, ...harm } = JSON.parse(report);
    expect(acknowledged).toBeGreaterThan(0);
    expect(harm).toEqual({ lost: 0, dualWriters: 0 });
  }
});

test('the history tells all of it', async ({ app, page }) => {
  const list = new DataTable(page, 'Operations');
  const rows = list.table.locator('tbody tr');
  await app.goTo('Operations');
  await expect(rows).toHaveText([
    /Planned failover to west.*Completed.*to recover/,
    /Unplanned failover to west.*Aborted/,
    /Unplanned failover to east.*Completed/,
    /Planned failover to west.*Completed/,
    /Unplanned failover to west.*Failed/,
    /Drill at west.*Succeeded.*by .*admin.*to boot/,
  ]);
  await list.filterBy('Status', 'Aborted');
  await page.reload();
  await expect(rows).toHaveText([/Aborted/]);
  await app.expectAccessible();
  await list.column('Name').getByRole('link').click();
  await app.failover.delete();
  await expect(rows).toHaveCount(5);

  await openGroup(app);
  await app.group.openTab('Events');
  await expect(page.getByRole('grid', { name: 'Events' })).toContainText('Operation succeeded');
});

test('accepted data loss is on record, and the record outlives the group', async ({ app, page, demo }) => {
  await openGroup(app);
  await expect(app.group.readiness).toHaveText('Ready');
  await demo.sandbox('fault', 'link-down');
  await app.group.failOver.click();
  await app.wizard.choice('Unplanned').check();
  await app.wizard.goToReview();
  await expect(app.wizard.dialog).toContainText('east may lack recent writes of 3 VMs');
  await demo.sandbox('fault', 'site-down', CLUSTERS.west);
  await app.wizard.acceptDataLoss.check();
  await app.wizard.typedName.fill(GROUP);
  await app.wizard.start.click();
  await app.failover.expectOutcome('Completed');
  await expect(app.failover.fact('Data loss')).toHaveText('Writes may be missing');
  await app.expectAccessible();

  await app.failover.backToGroup(GROUP);
  await app.group.choose('Delete group');
  await page.getByLabel('to confirm').fill(GROUP);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'No protection groups' })).toBeVisible();
  await app.goTo('Operations');
  await expect(new DataTable(page, 'Operations').column('Status').first()).toContainText('With data loss');
});
