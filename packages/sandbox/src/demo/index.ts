import {
  findCondition,
  ProtectionGroup,
  ProtectionRequest,
  ProtectionZone,
  VirtualMachine,
  type GroupMember,
} from '@site-recovery/api';
import { holds } from '../cluster/objects';
import type { Sandbox } from '../sandbox';
import type { Progress } from '../system/progress';
import { Hopeless, waitFor, type WaitOptions } from '../system/wait';
import { createZoneCredentials } from './credentials';
import { allowAdminOnQuorum, allowHooks } from './hooks';
import { createPlan } from './plan';
import { UNPROTECTED_VMS } from './unprotected';
import { vmManifest, type VmOptions } from './vm';
import { createZone, ensureNamespace } from './zone';

const ZONE_NAMESPACE = 'dr-production';

type DemoVm = Omit<VmOptions, 'namespace'> & Partial<Pick<GroupMember, 'bootBatch' | 'readyWhen'>>;

const root = { name: 'root', size: '2Gi' };
const data = { name: 'data', size: '4Gi' };
const database = { disks: [root, data], memory: '16Gi', readyWhen: 'GuestAgent' as const };

/** A web shop, its payments, and the back office. */
const GROUPS: { name: string; namespace: string; vms: DemoVm[] }[] = [
  {
    name: 'production-pg',
    namespace: 'shop',
    vms: [
      { name: 'orders-db', ...database },
      { name: 'session-cache', memory: '4Gi' },
      { name: 'orders-api', bootBatch: 2 },
      { name: 'catalog-api', bootBatch: 2 },
      { name: 'storefront-1', bootBatch: 3 },
      { name: 'storefront-2', bootBatch: 3 },
    ],
  },
  {
    name: 'payments-pg',
    namespace: 'payments',
    vms: [
      { name: 'ledger-db', ...database },
      { name: 'fraud-check', bootBatch: 2, memory: '8Gi' },
      { name: 'payment-gateway', bootBatch: 3 },
    ],
  },
  {
    name: 'back-office-pg',
    namespace: 'back-office',
    vms: [
      { name: 'directory' },
      { name: 'file-server', bootBatch: 2, disks: [root, { ...data, mode: 'Filesystem' }] },
      { name: 'reporting', bootBatch: 2, memory: '8Gi' },
    ],
  },
];

const MEMBERS = GROUPS.flatMap(({ namespace, vms }) => vms.map((vm) => ({ namespace, ...vm })));

/** Builds the demo through the same API as any user, and returns when every group can fail over. */
export async function createDemo(sandbox: Sandbox, progress: Progress, signal: AbortSignal): Promise<void> {
  const wait = { signal, timeoutMs: 300_000, intervalMs: 500 };
  // All restart at once, for a quick start. The demo is then left with the default.
  const zone = { displayName: 'Production', maxConcurrentRestarts: MEMBERS.length };
  progress(`Creating a zone in ${ZONE_NAMESPACE}, and ${MEMBERS.length + UNPROTECTED_VMS.length} VMs`);
  await Promise.all([
    createZone(sandbox, ZONE_NAMESPACE, zone, wait, createZoneCredentials),
    createVms(sandbox, wait),
  ]);
  await allowHooks(
    sandbox,
    ZONE_NAMESPACE,
    GROUPS.map(({ namespace }) => namespace),
  );
  await allowAdminOnQuorum(sandbox);
  progress(`Protecting ${MEMBERS.length} of the VMs`);
  await protectVms(sandbox, wait);
  const [made] = await sandbox.clients.quorum.list(ProtectionZone, { namespace: ZONE_NAMESPACE });
  if (made)
    await sandbox.clients.quorum.patch(ProtectionZone, made, { spec: { maxConcurrentRestarts: null } });
  await createPlan(sandbox.clients.quorum, ZONE_NAMESPACE);
}

async function createVms({ clients }: Sandbox, wait: WaitOptions): Promise<void> {
  for (const { namespace } of GROUPS) {
    await Promise.all(
      [clients.cluster1, clients.cluster2].map((client) => ensureNamespace(client, namespace)),
    );
  }
  // Slow enough to watch in the console.
  const guest = { bootSeconds: 1.5, stopSeconds: 1 };
  for (const vm of MEMBERS) {
    await clients.cluster1.create(VirtualMachine, vmManifest({ disks: [root], memory: '2Gi', guest, ...vm }));
  }
  for (const { cluster, manifest } of UNPROTECTED_VMS) {
    await ensureNamespace(clients[cluster], manifest.metadata?.namespace ?? '');
    await clients[cluster].create(VirtualMachine, manifest);
  }
  const unready = async (): Promise<string[]> =>
    (await clients.cluster1.list(VirtualMachine))
      .filter((vm) => vm.spec.runStrategy === 'Always' && !holds(vm, 'Ready'))
      .map(({ metadata, status }) => `${metadata.name}: ${status?.printableStatus ?? 'new'}`);
  await waitFor('the VMs to run', unready, (list) => list.length === 0, wait);
}

async function protectVms({ clients: { quorum } }: Sandbox, wait: WaitOptions): Promise<void> {
  const zone = { namespace: ZONE_NAMESPACE };
  for (const { namespace, name } of MEMBERS) {
    const request = { metadata: { ...zone, name }, spec: { virtualMachineRef: { namespace, name } } };
    await quorum.create(ProtectionRequest, request);
  }
  for (const { name, namespace, vms } of GROUPS) {
    const virtualMachines = vms.map((vm) => ({
      namespace,
      name: vm.name,
      bootBatch: vm.bootBatch,
      readyWhen: vm.readyWhen,
    }));
    await quorum.create(ProtectionGroup, { metadata: { ...zone, name }, spec: { virtualMachines } });
  }

  async function outstanding(): Promise<string[]> {
    const requests = (await quorum.list(ProtectionRequest, zone)).filter(
      ({ status }) => status?.phase !== 'Protected',
    );
    const reports = requests.map(
      ({ metadata, status }) => `${metadata.name}: ${status?.phase ?? ''} ${status?.message ?? ''}`,
    );
    if (requests.some(({ status }) => status?.phase === 'Failed')) {
      throw new Hopeless(`The demo’s VMs could not be protected:\n${reports.join('\n')}`);
    }
    if (reports.length > 0) return reports;
    return (await quorum.list(ProtectionGroup, zone)).flatMap((group) =>
      ['FailoverReady', 'Running']
        .filter((type) => !holds(group, type))
        .map((type) => `${group.metadata.name} is not ${type}: ${findCondition(group, type)?.message ?? ''}`),
    );
  }
  await waitFor('every group to be ready for failover', outstanding, (list) => list.length === 0, wait);
}
