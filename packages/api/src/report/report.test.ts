import { describe, expect, test } from 'vitest';
import { buildReport, isReportable, renderReportHtml, REPORT_STYLE, summarize, type Reportable } from '.';
import { at, db, drill, failover, group, hook, run, web } from './test/fixtures';
import { duration, spaced } from './words';

const headlines = (operation: Reportable) =>
  summarize(buildReport(operation)).map(({ value, detail }) => `${value}: ${detail}`);

test('an operation that has not ended has no report', () => {
  const running = failover({ completedAt: undefined });
  expect([
    isReportable(running),
    isReportable(failover()),
    isReportable({ ...failover(), kind: 'SiteRebuild' }),
  ]).toEqual([false, true, false]);
  expect(() => buildReport(running)).toThrow('FailoverRequest march has not ended');
});

describe('a failover', () => {
  test('has who, when, checks, steps, VMs and hooks', () => {
    expect(buildReport(failover({}, { ignoreChecks: ['TargetCapacity'] }))).toMatchObject({
      format: 'site-recovery-report',
      version: 1,
      type: 'planned',
      requestedBy: 'operator@example.com',
      seconds: 52,
      source: { id: 'cluster1', name: 'london' },
      result: 'Succeeded',
      recoveryTime: { seconds: 45.5, targetSeconds: 60, verdict: 'Met' },
      data: 'NoneLost',
      groups: [
        {
          checks: [{ ignored: false }, { name: 'TargetCapacity', ignored: true }],
          steps: [{ seconds: 0.2 }, { seconds: 9.8 }, { seconds: 34 }, { seconds: 6 }],
          vms: [
            { bootSeconds: 18, downSeconds: 22 },
            { bootSeconds: 15.5, downSeconds: 37.5 },
          ],
          hooks: [{ name: 'switch-dns', seconds: 6, log: hook.log }],
        },
      ],
    });
  });

  test.each([
    ['Met', { recoveryTimeSeconds: 60 }],
    ['Missed', { recoveryTimeSeconds: 60.01 }],
    ['NotShown', { phase: 'Failed' }],
    ['NoTarget', { recoveryTimeTargetSeconds: undefined }],
  ])('against its target is %s', (verdict, status) => {
    expect(buildReport(failover(status)).recoveryTime.verdict).toBe(verdict);
  });

  test('claims no time if no VM came up, and no safety for data that did not move', () => {
    const stranded = { namespace: 'shop', name: 'db', state: 'NotRecovered' };
    expect(headlines(failover({ phase: 'Failed', vmStatuses: [stranded] })).slice(1, 3)).toEqual([
      'Not measured: Target of 1 min not shown to be met',
      'None lost: Of the VMs that moved',
    ]);
    expect(buildReport(failover({ phase: 'Aborted', committedAt: undefined }))).toMatchObject({
      result: 'Aborted',
      data: 'NotMoved',
    });
  });

  test('that lost data says so, and since when', () => {
    const vmStatuses = [{ ...db, state: 'Running', dataLost: true, dataLostSince: at(-90) }];
    const lossy = failover(
      { dataLost: true, vmStatuses },
      { failoverType: 'unplanned', acceptDataLoss: true },
    );
    expect(headlines(lossy)[2]).toBe('May be lost: In 1 group; accepted in the request');
    expect(renderReportHtml(buildReport(lossy))).toMatch(
      /Writes may be missing.*since.*2027-03-09 13:58:30 UTC/s,
    );
  });

  test('from before there were hooks and targets, or aborted in the queue, still has one', () => {
    const old = failover({ clusterNames: undefined, hooks: undefined, recoveryTimeTargetSeconds: undefined });
    expect(buildReport(old).target).toEqual({ id: 'cluster2', name: 'cluster2' });
    const unstarted = { ...old, status: { phase: 'Aborted' as const, completedAt: at(1) } };
    for (const operation of [old, unstarted])
      expect(renderReportHtml(buildReport(operation))).not.toMatch(/undefined|NaN|false/);
  });
});

test('a drill is timed from its start, and does not pass a start off as a boot', () => {
  expect(headlines(drill())).toEqual([
    'Succeeded: No hooks',
    '45.5 s: Target of 1 min met',
    'Not at risk: The drill ran on copies',
    '2 of 2: 1 with no proof of a boot',
  ]);
  const vmStatuses = [
    { ...web, readyAt: undefined, copyName: 'web', state: 'Failed', evidence: 'GuestAgent' },
  ];
  expect(buildReport(drill({ result: 'Failed', vmStatuses })).groups[0]!.vms[0]!.evidence).toBeUndefined();
});

test('a run is as good as its worst group', () => {
  const groups = [
    group('shop', { vmsOmitted: 1, vmCount: 3, vmsUp: 3 }),
    group('pay', { dataLost: true, recoveryTimeTargetSeconds: 30 }),
    { name: 'mail', stage: 2, state: 'HeldBack', vmCount: 4 },
    { name: 'dns', stage: 1, state: 'AlreadyThere', vmCount: 9 },
  ];
  const operation = run(groups, { phase: 'Failed' }, { acceptDataLossFor: ['pay'] });
  expect(buildReport(operation)).toMatchObject({
    plan: 'site-loss',
    recoveryTime: { verdict: 'Missed' },
    groups: [
      { abridged: true, dataLossAccepted: false },
      { data: 'MayBeLost', dataLossAccepted: true },
      { data: 'NotMoved' },
      {},
    ],
  });
  expect(headlines(operation)).toEqual([
    'Failed: 2 of 2 listed hook runs succeeded',
    '45.5 s: 1 of 2 group targets met',
    'May be lost: In 1 group; accepted in the request',
    '5 of 9: At dublin',
  ]);
});

test('a run that had no room for its hooks does not say that there were none', () => {
  expect(headlines(run([group('shop')]))[0]).toBe('Succeeded: 1 of 1 hook run succeeded');
  expect(headlines(run([group('shop', { hooks: undefined, abridged: true })]))[0]).toBe(
    'Succeeded: No hooks are listed',
  );
});

test('the page keeps users’ text as text, and needs nothing else', () => {
  const text = `"'><script src=x></script><img src=x>&amp;\u001b\u202e`;
  const hooks = [{ ...hook, message: text, image: text, author: text, log: [text] }];
  const vmStatuses = [{ ...db, state: text, message: text, startedAt: text }];
  const checks = [{ name: 'CopiesPaired', result: 'warn', reason: text }];
  const status = { message: text, requestedBy: text, clusterNames: { cluster1: text, cluster2: text } };
  const page = renderReportHtml(
    buildReport(run([group('shop', { message: text, hooks, vmStatuses, checks })], status)),
  );

  expect(page).toContain('&#34;&#39;&#62;&#60;script src=x&#62;');
  for (const forbidden of ['<script', '<img', '<link', ' style=', ' href=', '\u001b', '\u202e'])
    expect(page).not.toContain(forbidden);
  expect(/<style>(.*)<\/style>/s.exec(page)![1]).toBe(REPORT_STYLE);
  expect(REPORT_STYLE).not.toMatch(/url\(|@import/);
});

test('figures and names read well', () => {
  expect([0, 59.5, 60, 119.6, 3725].map(duration)).toEqual([
    '0 s',
    '59.5 s',
    '1 min',
    '2 min',
    '1 h 2 min 5 s',
  ]);
  expect(['StartingVMs', 'RunningLastHooks'].map(spaced)).toEqual(['Starting VMs', 'Running last hooks']);
});
