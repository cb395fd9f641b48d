// A whole site of five groups, from an empty install: planned, drilled, moved, and lost three times.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { API_VERSION } from '@site-recovery/api';
import { SHELL_IMAGE } from '@site-recovery/sandbox';
import { DataTable } from './pages/data-table';
import { fact } from './pages/fact';
import { GroupForm } from './pages/group-form';
import { EntityForm, PlanForm, RunPage, RunWizard, stageOf } from './pages/plan-pages';
import { ReportTab } from './pages/report-tab';
import { ZoneWizard } from './pages/zone-wizard';
import { test } from './support/fixtures';
import { allowHooks, createVms } from './support/setup';

const ZONE = 'dr-metro';
const PLAN = 'everything';
/** Each group has one VM, of its own name. */
const AFTER: Record<string, string[]> = { dns: [], mail: [], db: ['dns'], api: ['db'], web: ['api', 'dns'] };
const GROUPS = Object.keys(AFTER);
const CLUSTERS = { east: 'cluster1', west: 'cluster2' } as const;
type Site = keyof typeof CLUSTERS;

const each = <T>(value: T) => GROUPS.map(() => value);

test.use({ empty: true });

// One test, so that what axe finds on one page does not hide the rest.
test('a site is recovered by one plan, and by none', async ({ app, page, demo }) => {
  const [form, wizard, run, report] = [
    new EntityForm(page),
    new RunWizard(page),
    new RunPage(page),
    new ReportTab(page),
  ] as const;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const [gate, gateLog] = [join(demo.dir, 'gate'), join(demo.dir, 'gate.log')];

  const open = async (section: string, name: string) => {
    await app.goTo(section);
    await new DataTable(page, section).open(name);
    await expect(app.heading).toHaveText(name);
  };
  const draftHook = async (name: string, group: string, point: string, script: string) => {
    await app.goTo('Hooks');
    await button('Create hook').click();
    await form.name.fill(name);
    await form.select('Protection group').selectOption(group);
    await form.select('Point').selectOption(point);
    await form.text('Image').fill(SHELL_IMAGE);
    await form.text('Script').fill(script);
  };
  const storedRun = () =>
    demo.get('quorum', 'planrun', `-n=${ZONE}`, new URL(page.url()).searchParams.get('name')!);
  const runningAt = async (site: Site) =>
    (await demo.get(CLUSTERS[site], 'virtualmachineinstances', '-n=apps')).items
      .map(({ metadata }) => metadata.name)
      .sort();
  const expectNoWriteLost = async () => {
    for (const name of GROUPS) {
      const { acknowledged, ...harm } = JSON.parse(await demo.sandbox('writes', `apps/${name}`));
      expect(acknowledged).toBeGreaterThan(0);
      expect(harm, name).toEqual({ lost: 0, dualWriters: 0 });
    }
  };
  const expectAllReady = async () => {
    await app.goTo('Overview');
    await expect(app.overview.siteDownBanner).toBeHidden();
    await expect(app.overview.link).toContainText('In sync');
    await expect(app.overview.verdict).toContainText('Yes');
  };
  const loseAndRecover = async (site: Site) => {
    await demo.sandbox('fault', 'site-down', CLUSTERS[site]);
    await app.overview.recoverSite();
    await expect(wizard.choice('Unplanned Recommended')).toBeChecked();
  };

  await test.step('make a zone with five groups', async () => {
    await createVms(demo, 'apps', GROUPS);
    await app.signInByLink('admin');
    // None of these kinds has its CRD yet.
    for (const section of ['Recovery plans', 'Hooks', 'Operations', 'Drill schedules', 'Overview'])
      await app.goTo(section);
    await app.overview.nextStep.click();
    const cluster = async (name: Site) => ({
      name,
      kubeconfig: await readFile(join(demo.dir, `${CLUSTERS[name]}.kubeconfig`), 'utf8'),
    });
    await new ZoneWizard(page).create({
      name: 'metro',
      clusters: [await cluster('east'), await cluster('west')],
    });
    await allowHooks(demo, ZONE, 'apps');
    await app.goTo('Virtual machines');
    await app.vms.protect(GROUPS);
    for (const name of GROUPS) await expect(app.vms.cell(name, 'Protection')).toHaveText('Protected');

    const items = GROUPS.filter((name) => name !== 'db').map((name) => ({
      apiVersion: API_VERSION,
      kind: 'ProtectionGroup',
      metadata: { namespace: ZONE, name },
      spec: { virtualMachines: [{ namespace: 'apps', name }] },
    }));
    await demo.create({ apiVersion: 'v1', kind: 'List', items });
    await app.goTo('Protection groups');
    await button('Create group').click();
    await form.name.fill('db');
    await new GroupForm(page).member('apps/db').check();
    await form.text('Recovery-time target').fill('15');
    await expect(form.submit).toHaveAccessibleDescription(/with its unit/);
    await form.text('Recovery-time target').fill('15m');
    await form.save('db');
    await expect(fact(page, 'Recovery-time target')).toHaveText('15 min 0 s');
  });

  await test.step('write a plan, which cannot have a cycle', async () => {
    const plan = new PlanForm(page);
    await app.goTo('Recovery plans');
    await app.expectAccessible();
    await button('Create plan').click();
    await plan.name.fill(PLAN);
    await plan.member('mail').check();
    for (const name of ['db', 'api', 'web']) await plan.startAfter(name, AFTER[name]!);
    await plan.openDependencies('dns');
    await expect(plan.dependency('web')).toBeDisabled();
    await expect(plan.dependency('mail')).toBeEnabled();
    await app.expectAccessible();
    await page.keyboard.press('Escape');
    await plan.save(PLAN);
    await expect(stageOf(page, 1)).toHaveCount(2);
    await expect(stageOf(page, 4)).toHaveText([/^web.*after api and dns$/]);
    await expect(fact(page, 'Failover')).toHaveText('Ready');
    await app.expectAccessible();
  });

  await test.step('a scheduled drill fires, verifies by a hook, cleans up and leaves a report', async () => {
    await draftHook('query-db', 'db', 'VerifyDrill', 'echo "<b>$SR_GROUP</b> answers $QUESTION"');
    await button('Add a value').click();
    await form.text('Name of variable 1').fill('QUESTION');
    await form.text('Value of variable 1').fill('SELECT 1');
    await app.expectAccessible();
    await form.save('query-db');
    await expect(fact(page, 'Status')).toHaveText('Ready');

    await open('Recovery plans', PLAN);
    await app.group.choose('Schedule drills');
    await form.name.fill('often');
    await form.text('Cron expression').fill('* * *');
    await expect(form.submit).toHaveAccessibleDescription(/five fields/);
    await form.text('Cron expression').fill('* * * * *');
    await form.select('Time zone').selectOption('Asia/Tokyo');
    await expect(fact(page, 'In words')).toHaveText('Every minute');
    await app.expectAccessible();
    await form.save('often');
    const history = new DataTable(page, 'History');
    await expect(history.column('Result').first()).toBeVisible();
    await button('Suspend').click();
    await expect(fact(page, 'Status')).toHaveText('Suspended');
    await expect(history.column('Result')).toHaveText([/^(Succeeded|Failed)/]);
    await app.expectAccessible();
    await app.expectToFitTablet();

    await history.column('Drill').getByRole('link').click();
    await run.expectOutcome('Completed');
    await expect(run.fact('Copies')).toHaveText('Cleaned up');
    await expect(run.main).toContainText('at west, on the schedule often');
    await run.hook('query-db').getByRole('button', { name: 'Last lines' }).click();
    await expect(run.hook('query-db')).toContainText(/Succeeded.*<b>db<\/b> answers SELECT 1/s);
    await app.expectAccessible();
    const { metadata, status } = await storedRun();
    expect((await demo.get(CLUSTERS.west, 'virtualmachines', `-n=${status.testNamespace}`)).items).toEqual(
      [],
    );

    await report.open();
    await expect(report.content).toContainText('<b>db</b> answers SELECT 1');
    // Its style sheet has passed the content security policy.
    await expect(report.content).toHaveCSS('background-color', 'rgb(255, 255, 255)');
    await report.expectToPrint();
    await app.expectAccessible();
    expect(await report.download('HTML')).toEqual({
      name: `${metadata.name}-report.html`,
      text: expect.stringMatching(/;db&[^<]+ answers SELECT 1/),
    });
    expect(JSON.parse((await report.download('JSON')).text).groups).toHaveLength(5);
    await app.goTo('Drill schedules');
    await app.expectAccessible();
  });

  await test.step('abort a run', async () => {
    await draftHook(
      'gate',
      'db',
      'AfterBootBatch',
      `echo "$SR_GROUP" >>${gateLog}\nuntil [ -e ${gate} ]; do sleep 0.2; done`,
    );
    await page.getByRole('checkbox', { name: 'Planned failovers', exact: true }).uncheck();
    await page.getByRole('checkbox', { name: 'Drills' }).check();
    await form.text('Time limit').fill('1h');
    await form.save('gate');

    await open('Recovery plans', PLAN);
    await app.group.runDrill.click();
    await expect(wizard.choice('Drill')).toBeChecked();
    await app.expectAccessible();
    await wizard.goToReview();
    await wizard.startDrill.click();
    await expect(run.hook('gate')).toContainText('Running');
    await expect(run.stateOf('api')).toContainText('Waiting for db');
    await run.abort.click();
    await app.expectAccessible();
    await run.confirmAbort();
    await run.expectOutcome('Aborted');
    await expect(run.fact('Copies')).toHaveText('Cleaned up');
  });

  await test.step('a failing hook holds back what depends on it, or is gone past, as its policy says', async () => {
    await draftHook('tell-users', 'mail', 'AfterCompletion', 'echo no route to the chat server\nexit 3');
    await form.choice('Go on').check();
    await form.save('tell-users');
    await draftHook('flush-cache', 'api', 'BeforeSourceStop', 'echo the cache is locked\nexit 1');
    await form.choice('The source site').check();
    await form.save('flush-cache');

    await open('Recovery plans', PLAN);
    await expect(fact(page, 'Failover')).toHaveText('Ready');
    await app.group.failOver.click();
    await expect(wizard.choice(/^Planned Recommended/)).toBeChecked();
    await expect(wizard.choice('west')).toBeChecked();
    for (let step = 1; step < 4; step++) {
      await app.expectAccessible();
      await wizard.next();
    }
    await wizard.start.dblclick();
    await run.expectOutcome('Failed');
    await expect(run.stateOf('api')).toContainText(/^Failed.*flush-cache/);
    await expect(run.stateOf('web')).toContainText('Held back by api');
    await expect(run.stateOf('mail')).toContainText(/^Up after .*1 hook failed/);
    await expect(run.hook('flush-cache')).toContainText('the cache is locked');
    await expect(run.hook('tell-users')).toContainText(/the operation went on.*no route to the chat server/s);
    expect([await runningAt('east'), await runningAt('west')]).toEqual([
      ['api', 'web'],
      ['db', 'dns', 'mail'],
    ]);
    await app.expectAccessible();
    await app.expectToFitTablet();

    const failedRun = page.url();
    await run.hook('flush-cache').getByRole('link').click();
    await expect(app.overview.card('Recent results')).toContainText('the cache is locked');
    await app.expectAccessible();
    await button('Edit hook').click();
    await form.text('Script').fill('echo flushed');
    await form.save('flush-cache');
    await open('Hooks', 'tell-users');
    await app.deleteShown('hook', 'tell-users');
    await app.expectLoaded('Hooks');
    await app.expectAccessible();

    await page.goto(failedRun);
    await run.again.click();
    await wizard.goToReview();
    await expect(fact(page, 'Already there')).toHaveText(/^(dns, mail|mail, dns) and db$/);
    await wizard.start.click();
    await expect(page).not.toHaveURL(new RegExp(new URL(failedRun).searchParams.get('name')!));
    await expect(run.status).not.toHaveText('Failed');
    await run.expectOutcome('Completed');
    await expect(run.stateOf('db')).toContainText('Already there');
    expect(await runningAt('west')).toEqual(GROUPS.toSorted());
  });

  await test.step('a power loss, one run, and the manager killed half way', async () => {
    await expectAllReady();
    await writeFile(gateLog, '');
    await loseAndRecover('west');
    await expect(wizard.choice(`The plan ${PLAN}`)).toBeChecked();
    await app.expectAccessible();
    await wizard.goToReview();
    await expect(wizard.dialog).toContainText('No data is at stake');
    await app.expectAccessible();
    await wizard.start.click();

    await expect.poll(() => readFile(gateLog, 'utf8')).toBe('db\n');
    await expect(run.stateOf('dns')).toContainText('Up after');
    await expect(run.stateOf('web')).toContainText('Waiting for api');
    await app.expectAccessible();
    await demo.sandbox('fault', 'kill', 'quorum-manager');
    await writeFile(gate, '');
    await run.expectOutcome('Completed');
    expect(await readFile(gateLog, 'utf8'), 'starts of the hook').toBe('db\n');
    await expect(run.hook('flush-cache')).toContainText('Skipped');
    await expect(run.fact('Data loss')).toHaveText('None');
    await app.expectAccessible();
    await run.showVms();
    await expect(run.column('State')).toHaveText(each(/^Running after /));
    await app.expectAccessible();

    const { status } = await storedRun();
    const vmOf = (group: string) => status.groups.find(({ name }) => name === group).vmStatuses[0];
    for (const group of GROUPS) {
      for (const earlier of AFTER[group]!)
        expect(Date.parse(vmOf(group).startedAt), `${group} after ${earlier}`).toBeGreaterThanOrEqual(
          Date.parse(vmOf(earlier).readyAt),
        );
    }
    expect(await runningAt('east')).toEqual(GROUPS.toSorted());
    await expectNoWriteLost();

    await app.group.openTab('Order');
    await stageOf(page, 2).hover();
    await app.expectAccessible();
    await stageOf(page, 2).getByRole('link').click();
    await expect(app.failover.fact('Recovery time')).toContainText('Within the target of 15 min');
    await expect(run.hook('gate')).toContainText('Succeeded');
    await app.expectAccessible();
    await report.open();
    await expect(report.content).toContainText('apps/db');
  });

  await test.step('with no plan, the site is recovered all the same', async () => {
    await demo.sandbox('fault', 'site-up', CLUSTERS.west);
    await open('Recovery plans', PLAN);
    await app.deleteShown('plan', PLAN);
    await expect(page.getByRole('heading', { name: 'No recovery plans' })).toBeVisible();
    await expectAllReady();
    await loseAndRecover('east');
    await expect(wizard.choice('Every group of the site')).toBeChecked();
    await wizard.goToReview();
    await wizard.start.click();
    await run.expectOutcome('Completed');
    await expect(run.groups.column('State')).toHaveText(each(/^Up after /));
    expect(await runningAt('west')).toEqual(GROUPS.toSorted());
    await expectNoWriteLost();
  });

  await test.step('data loss is accepted group by group, and never carried over', async () => {
    await demo.sandbox('fault', 'site-up', CLUSTERS.east);
    await expectAllReady();
    await demo.sandbox('fault', 'link-down');
    await expect(app.overview.card('Protection groups')).toContainText(/0\s*of 5 ready/);
    await demo.sandbox('fault', 'site-down', CLUSTERS.west);
    await expect(app.overview.siteDownBanner).toBeVisible();
    await app.expectAccessible();
    await app.overview.recoverSite();
    await wizard.goTo('Data at stake');
    await expect(wizard.dialog).toContainText('east may lack recent writes of 5 groups');
    await app.expectAccessible();
    await wizard.next();
    for (const group of GROUPS) await expect(wizard.acceptFor(group)).not.toBeChecked();
    await wizard.acceptFor('dns').check();
    await wizard.confirmationFor('dns').fill('db');
    await expect(wizard.start).toHaveAccessibleDescription('Type dns to accept data loss for it.');
    await wizard.confirmationFor('dns').fill('dns');
    await app.expectAccessible();
    await wizard.start.click();
    await run.expectOutcome('Failed');
    await expect(run.fact('Data loss')).toHaveText('Writes may be missing from dns');
    expect(await runningAt('east')).toEqual(['dns']);
    await app.expectAccessible();

    await run.again.click();
    await wizard.goToReview();
    await expect(wizard.dialog).toContainText('Accepted for no group');
    await expect(wizard.dialog).toContainText('api, db, mail and web will be refused');
    await page.keyboard.press('Escape');
    await app.goTo('Operations');
    await app.expectAccessible();
  });
});
