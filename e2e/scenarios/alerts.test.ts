import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensurePromtool, tryRun } from '@site-recovery/sandbox';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { alertsFile, alertsOf, dashboardQueries, inRepository, unknownNames } from './test/monitoring';

const CHARTS = ['operator', 'quorum-control-plane', 'workload-control-plane'];
const alerts = CHARTS.flatMap(alertsOf);

const shop = { group: 'shop' };
const pool = { site: 'east', node: 'n1', pool: 'vg/pool' };
const nodePool = { pod_node: 'n1', pool: 'vg/pool' };
const vm = { vm_namespace: 'shop', vm: 'db' };
const zone = { zone_namespace: 'dr', zone: 'production' };
const weekly = { schedule: 'weekly' };
const witness = { controller: 'witness' };
const leader = (name: string) => ['leader_election_master_status', { name }, '1', '0'] as const;

/** A metric, its labels, a value that is only just fine, and one that is not. `+n` rises by n a minute. */
type Series = readonly [metric: string, labels: object, fine: string, bad: string];

/** For each alert: after how many minutes it fires, its labels, and what it reads. */
const CASES: Record<string, [minutes: number, labels: object, ...Series[]]> = {
  RPOViolated: [0, shop, ['site_recovery_group_rpo_seconds', shop, '60', '61']],
  RPOViolatedLong: [0, shop, ['site_recovery_group_rpo_seconds', shop, '900', '901']],
  LinkFlapping: [0, shop, ['site_recovery_group_lapses_last_hour', shop, '4', '5']],
  SyncStalled: [1, {}, ['site_recovery_group_stalled_syncs', {}, '0', '1']],
  ReplicationDegraded: [
    10,
    shop,
    ['site_recovery_group_vms', { ...shop, health: 'Degraded' }, '0', '1'],
    ['site_recovery_group_vms', { ...shop, health: 'Syncing' }, '1', '1'],
  ],
  ReplicationUnknown: [5, shop, ['site_recovery_group_vms', { ...shop, health: 'Unknown' }, '0', '1']],
  SiteUnreachable: [1, { site: 'east' }, ['site_recovery_site_reachable', { site: 'east' }, '1', '0']],
  CredentialExpiring: [
    0,
    { site: 'east' },
    ['site_recovery_site_credential_remaining_seconds', { site: 'east' }, '2592000', '2591999'],
  ],
  CredentialExpiringNow: [
    0,
    { site: 'east' },
    ['site_recovery_site_credential_remaining_seconds', { site: 'east' }, '604800', '604799'],
  ],
  AgentSilent: [
    2,
    { site: 'east', node: 'n1' },
    ['site_recovery_agent_up', { site: 'east', node: 'n1' }, '1', '0'],
  ],
  PoolFilling: [5, pool, ['site_recovery_pool_use_ratio', pool, '0.79', '0.80']],
  PoolFull: [0, pool, ['site_recovery_pool_use_ratio', pool, '0.94', '0.95']],
  FailoverNotReady: [15, shop, ['site_recovery_group_failover_ready', shop, '1', '0']],
  FailoverFailed: [0, shop, ['site_recovery_group_last_failover_failed', shop, '0', '1']],
  DrillFailed: [0, shop, ['site_recovery_group_last_drill_failed', shop, '0', '1']],
  DrillOverdue: [0, shop, ['site_recovery_group_drill_age_seconds', shop, '2592000', '2592001']],
  ScheduledDrillFailed: [0, weekly, ['site_recovery_schedule_last_drill_failed', weekly, '0', '1']],
  ScheduledDrillOverdue: [15, weekly, ['site_recovery_schedule_overdue', weekly, '0', '1']],
  QuorumManagerDown: [
    5,
    {},
    leader('site-recovery-quorum-manager'),
    ['leader_election_master_status', { name: 'site-recovery-quorum-manager', pod: 'other' }, '0', '0'],
  ],
  QuorumManagerFailing: [
    16,
    witness,
    ['controller_runtime_reconcile_errors_total', witness, '+4', '+6'],
    ['controller_runtime_reconcile_total', { ...witness, result: 'error' }, '+4', '+6'],
    ['controller_runtime_reconcile_total', { ...witness, result: 'success' }, '+6', '+4'],
  ],
  ZoneNotAvailable: [15, zone, ['site_recovery_zone_available', zone, '1', '0']],
  ZoneUnencrypted: [15, zone, ['site_recovery_zone_unencrypted', zone, '0', '1']],
  KeyRotationStalled: [15, zone, ['site_recovery_zone_key_rotation_stalled', zone, '0', '1']],
  ZoneControllerDown: [10, {}, leader('protection-zone-controller')],
  VMFrozen: [1, vm, ['site_recovery_replica_frozen', vm, '0', '1']],
  NodePoolFull: [0, nodePool, ['site_recovery_node_pool_use_ratio', nodePool, '0.94', '0.95']],
  AgentDown: [5, { pod_node: 'n1' }, ['up', { component: 'drbd-node-agent', pod_node: 'n1' }, '1', '0']],
  ReplicaUnplaced: [5, {}, ['site_recovery_unplaced_replicas', {}, '0', '1']],
  WorkloadManagerDown: [10, {}, leader('site-recovery-workload-manager')],
};

const HERE = 'this-namespace';
let promtool: string, dir: string;

beforeAll(async () => {
  promtool = await ensurePromtool();
  dir = mkdtempSync(join(tmpdir(), 'site-recovery-alerts-'));
});
afterAll(() => rmSync(dir, { recursive: true }));

async function expectToPass(command: string[], content: object) {
  const file = join(dir, 'input.yaml');
  writeFileSync(file, stringify(content, { aliasDuplicateObjects: false }));
  const { exitCode, stdout, stderr } = await tryRun(promtool, [...command, file]);
  expect(exitCode, stdout + stderr).toBe(0);
}

function input(series: Series[], namespace: string, state: 'fine' | 'bad') {
  return series.map(([metric, labels, fine, bad]) => {
    const pairs = Object.entries({ ...labels, namespace }).map(([name, value]) => `${name}="${value}"`);
    const value = state === 'fine' ? fine : bad;
    return {
      series: `${metric}{${pairs.join()}}`,
      values: value.startsWith('+') ? `0${value}x30` : `${value}+0x30`,
    };
  });
}

test('promtool: each alert fires when it is due, and neither sooner, nor for a fine value, nor for another zone', async () => {
  expect(alerts.map(({ alert }) => alert).sort()).toEqual(
    Object.keys(CASES)
      .map((name) => `SiteRecovery${name}`)
      .sort(),
  );
  const tests = alerts.flatMap(({ alert: alertname, labels: ownLabels, annotations }) => {
    const [minutes, labels, ...series] = CASES[alertname.replace('SiteRecovery', '')]!;
    const summary = annotations.summary.replace(
      /\{\{ (?:or )?\$labels\.(\w+) (?:"(.*?)" )?\}\}/g,
      (whole, name, fallback) => (labels as any)[name] ?? fallback ?? whole,
    );
    const firing = {
      exp_labels: { namespace: HERE, ...labels, ...ownLabels },
      exp_annotations: { ...annotations, summary },
    };
    const check = (minute: number, ...expected: object[]) => ({
      alertname,
      eval_time: `${minute}m`,
      exp_alerts: expected,
    });
    return [
      {
        interval: '1m',
        input_series: [...input(series, HERE, 'bad'), ...input(series, 'another-zone', 'fine')],
        alert_rule_test: [...(minutes > 0 ? [check(minutes - 1)] : []), check(minutes, firing)],
      },
      {
        interval: '1m',
        input_series: [...input(series, HERE, 'fine'), ...input(series, 'another-zone', 'bad')],
        alert_rule_test: [check(minutes + 5)],
      },
    ];
  });
  await expectToPass(['test', 'rules'], { rule_files: CHARTS.map(alertsFile), tests });
});

test('promtool: every query of the dashboard parses', async () => {
  const rules = dashboardQueries().map((query, index) => ({
    record: `query_${index}`,
    expr: query.replaceAll('$__rate_interval', '5m'),
  }));
  await expectToPass(['check', 'rules'], { groups: [{ name: 'dashboard', rules }] });
});

test('each alert is in the manual, and links to a section of the runbook that names it', () => {
  const [runbook, manual] = ['runbook', 'monitor'].map((name) =>
    readFileSync(inRepository(`docs/${name}.md`), 'utf8'),
  );
  const anchorOf = (section: string) =>
    section
      .split('\n')[0]!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const sections = new Map(runbook!.split(/^## /m).map((it) => [`docs/runbook.md#${anchorOf(it)}`, it]));
  for (const { alert, annotations } of alerts) {
    expect(sections.get(annotations.runbook_url), annotations.runbook_url).toContain(`\`${alert}\``);
    expect(manual).toContain(`\`${alert}\``);
  }
});

test('the check of exported names notices a wrong metric and a wrong label', () => {
  const query = 'max by (namespace, site) (rate(a_total{job="x"}[5m]) / b_total) > 0.5';
  expect(unknownNames(query, ['a_total{job="y",node="n"} 1'])).toEqual(['a_total{site}', 'b_total']);
});
