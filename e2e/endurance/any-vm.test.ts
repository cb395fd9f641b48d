// Every kind of VM through its whole life. One site has KubeVirt 1.3 and the other 1.9, so each VM is stored and
// run under both. One that the two releases store differently starts once from either, as does each published one.
// On real KubeVirt both sites run the same release.
import {
  CLUSTER_IDS,
  DataVolume,
  DRBDResource,
  NetworkAttachmentDefinition,
  otherCluster,
  ProtectionRequest,
  TestFailover,
  VirtualMachine,
  VirtualMachineInstance,
  VirtualMachineInstancetype,
  vmKey,
  ZONE_CONFIG_MAP,
  type ClusterId,
} from '@site-recovery/api';
import {
  ConfigMap,
  ControllerRevision,
  createLogger,
  Informer,
  Node,
  PersistentVolumeClaim,
  Secret,
} from '@site-recovery/kube';
import { beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { isTrue, useEstate, waitFor, type Zone } from '../support';
import { ownSpecimens } from './any-vm/own-specimens';
import { PUBLISHED_NODE_LABELS, publishedSpecimens } from './any-vm/published-specimens';
import { askKubeVirt, portrait, type Subject } from './any-vm/specimen';

// Dozens of VMs take every step together, so the last one waits for nearly a whole stage.
vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });
const PATIENCE = { timeoutMs: 420_000, intervalMs: 1000 };
const TUNABLES = { checkTimeout: '2m', roleChangeTimeout: '5m', drillHoldLimit: '8s' };

const estate = useEstate({ kubeVirt: { cluster1: '1.3', cluster2: '1.9' } });
estate.timeoutMs = PATIENCE.timeoutMs;
estate.intervalMs = PATIENCE.intervalMs;
const RESTARTS_AT_ONCE = 6;
let zone: Zone;

const { UPSTREAM_DATA } = process.env;
const everyone: Subject[] = CLUSTER_IDS.flatMap((origin) =>
  Object.entries({
    own: ownSpecimens(origin),
    ...(UPSTREAM_DATA && publishedSpecimens(UPSTREAM_DATA, origin)),
  }).flatMap(([stem, specimens]) =>
    specimens
      .filter((specimen) => (specimen.origin ?? origin) === origin)
      .map((specimen) => ({
        ...specimen,
        origin,
        vm: { namespace: `${stem}-${origin}`, name: specimen.objects.at(-1).metadata.name },
      })),
  ),
);
const subjects = everyone.filter(({ refusedFor }) => !refusedFor);
const from = (origin: ClusterId) => subjects.filter((subject) => subject.origin === origin);

/** By VM, so that a difference names it. */
async function survey<T>(among: Subject[], look: (subject: Subject) => T | Promise<T>) {
  return Object.fromEntries(
    await Promise.all(among.map(async (it) => [vmKey(it.vm), await look(it)] as const)),
  );
}
const atOrigin = ({ origin, vm }: Subject) => estate.clients[origin].get(VirtualMachine, vm);
const instanceUid = async ({ origin, vm }: Subject) =>
  (await estate.clients[origin].get(VirtualMachineInstance, vm))?.metadata.uid;
const acknowledged = ({ vm }: Subject) =>
  estate.writes(vm).then(
    (report) => report.acknowledged,
    () => 0,
  );
const hasDisks = (vm: VirtualMachine) =>
  vm.spec.template.spec.volumes!.some((it) => it.dataVolume ?? it.persistentVolumeClaim);

let before: {
  vms: Record<string, any>;
  portraits: Record<string, unknown>;
  instances: Record<string, unknown>;
  stoppedWrites: Record<string, number>;
};
const stopped = subjects.filter(({ power }) => power === 'Stopped');

/** Each is in the power state and has the identity that it had, with every write and every key. */
async function expectWhole(siteOf: (origin: ClusterId) => ClusterId) {
  await survey(subjects, ({ vm, origin, power }) => estate.waitForVm(vm, siteOf(origin), power));
  const portraits = await survey(subjects, ({ vm, origin }) => portrait(estate, siteOf(origin), vm));
  expect(portraits).toEqual(before.portraits);
  expect(await survey(stopped, acknowledged)).toEqual(before.stoppedWrites);

  const writers = subjects.filter(({ vm, power }) => power === 'Running' && hasDisks(before.vms[vmKey(vm)]));
  const harm = await survey(writers, async ({ vm, seals }) => {
    const { lost, dualWriters } = await estate.waitForWrites(vm);
    return { lost, dualWriters, missingKeys: seals ? estate.sandbox.hardware.keys(vmKey(vm))!.missing : 0 };
  });
  expect(harm).toEqual(await survey(writers, () => ({ lost: 0, dualWriters: 0, missingKeys: 0 })));
}

/** A request waits for a paused VM, so its owner unpauses it for the restart and pauses it again. */
async function withPauseLifted<T>({ vm, origin, power }: Subject, finish: () => Promise<T>) {
  if (power !== 'Paused') return finish();
  const path = `/apis/subresources.kubevirt.io/v1/namespaces/${vm.namespace}/virtualmachineinstances/${vm.name}`;
  const ask = (verb: string) =>
    estate.clients[origin].request({ method: 'PUT', path: `${path}/${verb}`, body: {} });
  const { status } = await estate.waitFor('quorum', ProtectionRequest, zone.requestRef(vm), 'to wait', (it) =>
    it.status?.message?.includes('The VM is paused'),
  );
  expect(status!.warnings).toMatchObject([{ reason: 'Paused' }]);
  await ask('unpause');
  const result = await finish();
  await estate.waitForVm(vm, origin);
  await ask('pause');
  return result;
}

async function createEveryone() {
  await Promise.all(
    CLUSTER_IDS.map(async (site) => {
      for (const { name } of estate.machines[site])
        await estate.clients[site].patch(Node, { name }, { metadata: { labels: PUBLISHED_NODE_LABELS } });
      const here = everyone.filter(({ origin }) => origin === site);
      const namespaces = [...new Set(here.map(({ vm }) => vm.namespace))];
      const objects = here.flatMap(({ objects, vm: { namespace } }) =>
        objects.map((object) => ({ ...object, metadata: { ...object.metadata, namespace } })),
      );
      const items = [
        ...namespaces.map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })),
        ...objects,
      ];
      await estate.kubectl(
        site,
        ['apply', '--server-side', '--validate=strict', '-f', '-'],
        JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
      );
    }),
  );
  // The one thing that the other site is given: its end of the mapped network.
  for (const origin of CLUSTER_IDS) {
    const [site, namespace] = [otherCluster(origin), `own-${origin}`];
    await estate.createNamespace(namespace);
    await estate.clients[site].create(NetworkAttachmentDefinition, {
      metadata: { namespace, name: `vlan-${site}` },
    });
  }
  await survey(everyone, async ({ vm, origin, use, power }) => {
    const reach = (state: string) => estate.waitForVm(vm, origin, state);
    await use?.((path, body) => askKubeVirt(estate, origin, vm, path, body), reach);
    await reach(power);
    await estate.waitFor(
      origin,
      VirtualMachine,
      vm,
      'to have saved its volumes',
      ({ status }) => !status?.volumeRequests,
    );
    if (power === 'Stopped') await estate.waitForGone(origin, VirtualMachineInstance, vm);
  });
}

beforeAll(async () => {
  const networkMappings = [{ cluster1: 'vlan-cluster1', cluster2: 'vlan-cluster2' }];
  const spec = { networkMappings, maxConcurrentRestarts: RESTARTS_AT_ONCE };
  [zone] = await Promise.all([estate.createZone('dr-test', spec), createEveryone()]);
  await estate.clients.quorum.patch(ConfigMap, zone.ref(ZONE_CONFIG_MAP), { data: TUNABLES });
  before = {
    vms: await survey(everyone, atOrigin),
    portraits: await survey(subjects, ({ vm, origin }) => portrait(estate, origin, vm)),
    instances: await survey(everyone, instanceUid),
    stoppedWrites: await survey(stopped, acknowledged),
  };
});

let hasFailed = false;
beforeEach(({ skip, onTestFailed }) => {
  skip(hasFailed, 'Each stage begins where the last one ended.');
  onTestFailed(() => void (hasFailed = true));
});

test('what cannot be replicated is refused by name, untouched', async () => {
  await survey(
    everyone.filter(({ refusedFor }) => refusedFor),
    async (subject) => {
      await zone.requestProtection(subject.vm);
      expect((await zone.waitForProtection(subject.vm, 'Failed')).status!.message).toMatch(
        subject.refusedFor!,
      );
      expect((await atOrigin(subject))!.spec).toEqual(before.vms[vmKey(subject.vm)].spec);
      expect(await instanceUid(subject)).toBe(before.instances[vmKey(subject.vm)]);
    },
  );
});

test('all the others are protected at once, with only a few restarting at a time', async () => {
  const interrupted = new Set(
    subjects
      .filter(({ vm, power }) => power !== 'Stopped' && hasDisks(before.vms[vmKey(vm)]))
      .map(({ vm }) => vmKey(vm)),
  );
  const log = createLogger('test', { write() {} });
  const requests = new Informer(estate.clients.quorum, ProtectionRequest, { namespace: zone.namespace, log });
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  let mostAtOnce = 0;
  requests.onChange(() => {
    const restarting = requests
      .list()
      .filter(({ status }) => ['StoppingVM', 'Attaching', 'StartingVM'].includes(status?.step?.state ?? ''))
      .filter(({ spec }) => interrupted.has(vmKey(spec.virtualMachineRef)));
    mostAtOnce = Math.max(mostAtOnce, restarting.length);
  });
  void requests.run(stop.signal);

  await survey(subjects, async (subject) => {
    await zone.requestProtection(subject.vm);
    const request = await withPauseLifted(subject, () => zone.waitForProtection(subject.vm));
    expect(isTrue(request, 'Ready'), request.status!.message).toBe(true);
    expect(request.status!.warnings?.map(({ reason }) => reason) ?? []).toEqual(
      expect.arrayContaining(subject.warns ?? []),
    );
    const restarted = (await instanceUid(subject)) !== before.instances[vmKey(subject.vm)];
    expect(restarted, vmKey(subject.vm)).toBe(interrupted.has(vmKey(subject.vm)));
  });
  expect(mostAtOnce).toBeGreaterThan(1);
  expect(mostAtOnce).toBeLessThanOrEqual(RESTARTS_AT_ONCE);
  await expectWhole((origin) => origin);

  // No standby has imported an image of its own.
  await survey(subjects, async ({ vm, origin }) =>
    expect(await estate.clients[otherCluster(origin)].list(DataVolume, vm)).toEqual([]),
  );
  await Promise.all(
    CLUSTER_IDS.map((origin) =>
      zone.createGroup(
        origin,
        from(origin).map(({ vm }) => vm),
      ),
    ),
  );
});

test('drilled', async () => {
  await Promise.all(
    CLUSTER_IDS.map(async (origin) => {
      const drill = await estate.clients.quorum.create(TestFailover, {
        metadata: zone.ref(origin),
        spec: { protectionGroupRef: { name: origin } },
      });
      const { status } = await estate.waitFor(
        'quorum',
        TestFailover,
        drill,
        'to be cleaned up',
        (it) => it.status?.phase === 'Cleaned',
      );
      expect(status!.result, status!.message).toBe('Succeeded');
      expect(Object.fromEntries(status!.vmStatuses!.map((entry) => [vmKey(entry), entry.state]))).toEqual(
        await survey(from(origin), ({ power }) => (power === 'Stopped' ? 'Off' : 'Passed')),
      );
    }),
  );
  await expectWhole((origin) => origin);
});

test('failed over, with only the standby to go by', async () => {
  await Promise.all(
    CLUSTER_IDS.map((origin) => zone.failover(origin, otherCluster(origin), { failoverType: 'unplanned' })),
  );
  await expectWhole(otherCluster);
});

test('failed back', async () => {
  await Promise.all(
    CLUSTER_IDS.map(async (origin) => {
      await survey(from(origin), ({ vm }) => estate.waitForGone(origin, VirtualMachineInstance, vm));
      await zone.waitForGroup(origin);
      await zone.failover(origin, origin);
    }),
  );
  await expectWhole((origin) => origin);
});

test('unprotected: each has its own disks back, and the other site holds nothing of it', async () => {
  await survey(subjects, async (subject) => {
    const { vm } = subject;
    await estate.clients.quorum.delete(ProtectionRequest, zone.requestRef(vm));
    await withPauseLifted(subject, () =>
      estate.waitForGone('quorum', ProtectionRequest, zone.requestRef(vm)),
    );
  });
  await expectWhole((origin) => origin);
  const disks = ({ spec: { dataVolumeTemplates = [], template } }: VirtualMachine) => ({
    dataVolumeTemplates,
    volumes: template.spec.volumes,
    evictionStrategy: template.spec.evictionStrategy,
  });
  expect(await survey(subjects, async (subject) => disks((await atOrigin(subject))!))).toEqual(
    await survey(subjects, ({ vm }) => disks(before.vms[vmKey(vm)])),
  );

  const kinds: any[] = [
    VirtualMachine,
    DRBDResource,
    PersistentVolumeClaim,
    Secret,
    ConfigMap,
    ControllerRevision,
    VirtualMachineInstancetype,
  ];
  const origins = new Map(subjects.map(({ vm, origin }) => [vm.namespace, origin]));
  const left = async () => {
    const lists = [...origins].flatMap(([namespace, origin]) =>
      kinds.map(async (kind) =>
        (await estate.clients[otherCluster(origin)].list<any>(kind, { namespace }))
          .filter(({ metadata }) => metadata.name !== 'kube-root-ca.crt')
          .map(({ metadata }) => `${kind.kind} ${vmKey(metadata)}`),
      ),
    );
    return (await Promise.all(lists)).flat();
  };
  // What has been deleted stays until Kubernetes and KubeVirt have dropped their finalizers.
  await waitFor('nothing to be left', left, (names) => names.length === 0, {
    ...PATIENCE,
    timeoutMs: 60_000,
  });
});
