// What a crowd of VMs costs the API servers. Times are the benchmark's business; these counts hold on any machine.
import { FailoverRequest, MAX_GROUP_SIZE, ProtectionGroup, ReplicationGroupStatus } from '@site-recovery/api';
import { beforeAll, expect, test } from 'vitest';
import { withCost } from '../bench/cost';
import { Fleet } from '../bench/fleet';
import { cutLink } from '../bench/link-loss';
import { useEstate, waitFor } from '../support';
import { findMeters } from '../support/meters';

const VMS = 20;
const GROUP = `of-${VMS}-0`;
const ETCD_LIMIT_BYTES = 1.5 * 2 ** 20;

const estate = useEstate();
let fleet: Fleet;
beforeAll(async () => {
  fleet = new Fleet(estate, await estate.createZone(), await findMeters(estate));
  await fleet.growTo(VMS);
  await fleet.regroup([VMS]);
});

const waitForReason = (wanted: string) =>
  estate.waitFor('quorum', ReplicationGroupStatus, fleet.zone.ref(GROUP), `to say ${wanted}`, ({ status }) =>
    status?.virtualMachines?.every(({ reason }) => reason === wanted),
  );

test('a lost link costs few writes before the last grant, and every report catches up', async () => {
  const { requestsPerVm } = await withCost(fleet, { vms: VMS }, () => cutLink(fleet, 'cluster1'));
  expect(requestsPerVm.ourWrites).toBeGreaterThanOrEqual(3);
  expect(requestsPerVm.ourWrites).toBeLessThan(10);
  await fleet.checkWrites();
  await waitForReason('LinkDown');
  await estate.fault('link-up');
  await fleet.settle();
});

test('a planned failover costs few writes for each VM, and next to no reads', async () => {
  const { requestsPerVm } = await withCost(fleet, { vms: VMS }, () => fleet.failOver([GROUP], 'cluster2'));
  expect(requestsPerVm.ourWrites).toBeGreaterThanOrEqual(12);
  expect(requestsPerVm.ourWrites).toBeLessThan(26);
  expect(requestsPerVm.reads).toBeLessThan(4);
  await fleet.checkWrites();
  await fleet.settle();
});

test('the largest group, with the longest names, takes half of what etcd stores; a larger one is refused', async () => {
  const { quorum } = estate.clients;
  const groupOf = (size: number) => ({
    metadata: fleet.zone.ref('largest'),
    spec: {
      virtualMachines: Array.from({ length: size }, (_, index) => ({
        namespace: 'n'.repeat(63),
        name: `${index}`.padEnd(253, 'v'),
      })),
    },
  });
  await expect(quorum.create(ProtectionGroup, groupOf(MAX_GROUP_SIZE + 1))).rejects.toThrow(/500/);
  // While a site is away, a group may name VMs that nobody has seen.
  await estate.fault('site-down', 'cluster2');
  await waitForReason('SiteUnreachable');
  await quorum.create(ProtectionGroup, groupOf(MAX_GROUP_SIZE));

  for (const type of [ProtectionGroup, ReplicationGroupStatus]) {
    const selection = { namespace: fleet.zone.namespace, fieldSelector: 'metadata.name=largest' };
    const read = async () => (await quorum.listRaw(type, selection)).items[0];
    const stored = await waitFor(`its ${type.kind}’s status`, read, (object) => object && 'status' in object);
    expect(JSON.stringify(stored).length).toBeLessThan(ETCD_LIMIT_BYTES / 2);
  }
});

test('an unplanned failover costs few writes, and gets room beside a crowd that is stuck', async () => {
  await fleet.zone.requestFailover('largest', 'cluster1');
  const { requestsPerVm } = await withCost(fleet, { vms: VMS, clusters: ['quorum', 'cluster1'] }, () =>
    fleet.failOver([GROUP], 'cluster1', 'unplanned'),
  );
  expect(requestsPerVm.ourWrites).toBeGreaterThanOrEqual(11);
  expect(requestsPerVm.ourWrites).toBeLessThan(26);
  await fleet.checkWrites();

  const failovers = await estate.clients.quorum.list(FailoverRequest, { namespace: fleet.zone.namespace });
  const stepsOf = (failoverType: string, group: string) =>
    failovers
      .find(({ spec }) => spec.failoverType === failoverType && spec.protectionGroupRef.name === group)
      ?.status?.steps?.map(({ name }) => name);
  expect(stepsOf('unplanned', GROUP)?.slice(0, 3)).toEqual(['Checking', 'WaitingForRoom', 'VerifyingTarget']);
  expect(stepsOf('planned', GROUP)?.slice(0, 2)).toEqual(['Checking', 'StoppingSource']);
});
