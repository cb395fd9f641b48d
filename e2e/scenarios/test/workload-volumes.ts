// The workload manager's part in TPM and EFI state, added disks and hand-over. The cases play the node agent.
import {
  Annotations,
  DRBDResource,
  STATE_CLAIM_LABEL,
  stateClaimName,
  stateVolume,
} from '@site-recovery/api';
import { PersistentVolume, PersistentVolumeClaim, Pod, type Client } from '@site-recovery/kube';
import { waitFor } from '@site-recovery/sandbox';
import { describe, it } from 'vitest';
import { GIB, resource } from '../../../operator/src/workload-manager/test/fixtures';

interface Cluster {
  admin: () => Client;
  namespace: string;
  until: (what: string, target: any, holds: (status: any, found: any) => unknown) => Promise<any>;
  letGo: (target: any) => Promise<void>;
  createBackingClaim: (name: string, volumeMode: string, labels?: object) => Promise<void>;
}

export function registerVolumeCases({ admin, namespace, until, letGo, createBackingClaim }: Cluster) {
  const claim = (name: string) => admin().get(PersistentVolumeClaim, { name, namespace });
  const volumeOf = async (name: string) =>
    (await admin().get(PersistentVolume, { name: (await claim(name))!.spec!.volumeName! }))!;
  const order = (vm: DRBDResource, spec: object) => admin().patch(DRBDResource, vm, { spec });

  async function report(vm: DRBDResource, replica: object) {
    const found = (await admin().get(DRBDResource, vm))!;
    const known = {
      observedGeneration: found.metadata.generation!,
      observedRevision: 1,
      state: 'Up' as const,
    };
    await admin().patchStatus(DRBDResource, found, { ...found.status, replica: { ...known, ...replica } });
  }

  async function run(name: string) {
    const pod = (await waitFor(`pod ${name}`, () => admin().get(Pod, { name, namespace })))!;
    await admin().patchStatus(Pod, pod, { ...pod.status, phase: 'Running' });
    return pod;
  }

  /** As the kubelet does for a pod that is being deleted. */
  async function end(pod: Pod) {
    await waitFor('its deletion', async () => (await admin().get(Pod, pod))?.metadata.deletionTimestamp);
    await admin().request({
      method: 'DELETE',
      path: `/api/v1/namespaces/${namespace}/pods/${pod.metadata.name}?gracePeriodSeconds=0`,
    });
  }

  async function remove(vm: DRBDResource) {
    await admin().delete(DRBDResource, vm);
    await letGo(vm);
    await until('it to go', vm, (_, found) => !found);
  }

  async function replicateState(id: number, source: string, labels: object) {
    await createBackingClaim(source, 'Filesystem', labels);
    const disks = [stateVolume(0, `vm-${id}`, source)];
    const vm = await admin().create(DRBDResource, resource(id, { state: 'Prepared', disks }));
    await until(
      'its own claim',
      vm,
      ({ vmState, claimsReady }) => claimsReady && vmState?.servedBy === 'Source',
    );
    await order(vm, { state: 'Up' });
    await report(vm, { stateCopy: 'CopyingIn' });
    const pod = await run(`${vm.spec.resourceName}-state`);
    await until('the pod', vm, ({ vmState }) => vmState.podUid === pod.metadata.uid && !vmState.servedBy);
    await report(vm, { stateCopy: 'Copied' });
    await end(pod);
    await until('our claim', vm, ({ vmState }) => vmState.servedBy === 'DRBD');
    return vm;
  }

  describe('volumes', { concurrent: true }, () => {
    it.for([
      ['1.3', 11, stateClaimName('vm-11'), {}],
      ['1.9', 12, `${stateClaimName('vm-12')}-x7k2p`, { [STATE_CLAIM_LABEL]: 'vm-12' }],
    ] as const)(
      'take the place of the state claim of KubeVirt %s, and give it back on the same PV',
      async ([, id, source, labels], { expect }) => {
        const vm = await replicateState(id, source, labels);
        const labelSelector = `${STATE_CLAIM_LABEL}=vm-${id}`;
        const labelled = await admin().list(PersistentVolumeClaim, { namespace, labelSelector });
        expect(labelled.map(({ metadata }) => metadata.name)).toEqual([stateClaimName(`vm-${id}`)]);
        expect((await volumeOf(stateClaimName(`vm-${id}`))).spec).toMatchObject({
          volumeMode: 'Filesystem',
          local: { path: expect.stringMatching(/^\/dev\/drbd\d+$/), fsType: 'ext4' },
          mountOptions: ['ro', 'rw', 'sync'],
        });
        // As release 0.2.0 made it, which the kubelet could format.
        const released = await volumeOf(stateClaimName(`vm-${id}`));
        await admin().patch(PersistentVolume, released, { spec: { mountOptions: null } });
        await expect
          .poll(async () => (await admin().get(PersistentVolume, released))?.spec?.mountOptions, {
            timeout: 30_000,
          })
          .toEqual(['ro', 'rw', 'sync']);
        expect((await admin().get(PersistentVolume, { name: source }))?.spec).toMatchObject({
          persistentVolumeReclaimPolicy: 'Retain',
        });

        await order(vm, { state: 'Prepared' });
        await report(vm, { stateCopy: 'CopyingBack' });
        const pod = await run(`${vm.spec.resourceName}-state`);
        await until('the pod', vm, ({ vmState }) => vmState.podUid && vmState.servedBy === 'Source');
        await report(vm, { stateCopy: 'Returned' });
        await end(pod);
        await remove(vm);
        const { metadata, spec } = await volumeOf(source);
        expect([metadata.name, metadata.labels, spec?.persistentVolumeReclaimPolicy]).toEqual([
          source,
          undefined,
          'Delete',
        ]);
        expect((await claim(source))?.metadata.labels ?? {}).toEqual(labels);
        expect((await claim(source))?.metadata.annotations).not.toHaveProperty([Annotations.stale]);
      },
    );

    it('give the state claim back, marked stale, when the resource is just deleted', async ({ expect }) => {
      const source = stateClaimName('vm-13');
      await remove(await replicateState(13, source, {}));
      expect((await volumeOf(source)).metadata.name).toBe(source);
      expect((await claim(source))?.metadata.annotations).toHaveProperty([Annotations.stale]);
    });

    it('get a minor, a claim and a holder when added, and lose them when dropped', async ({ expect }) => {
      const vm = await admin().create(
        DRBDResource,
        resource(14, { state: 'Up', constraints: { preferredNode: 'b' } }),
      );
      await until('its claims', vm, ({ claimsReady }) => claimsReady);
      const added = {
        number: 1,
        name: 'logs',
        sizeBytes: GIB,
        claimName: 'logs-drbd',
        backingClaimName: 'logs',
      };
      await order(vm, { volumes: [...vm.spec.volumes, added] });
      await until('the problem', vm, ({ claimsProblem }) => claimsProblem === 'PVC logs does not exist.');

      await createBackingClaim('logs', 'Block');
      const holder = await run(`${vm.spec.resourceName}-holder1`);
      const { status } = await until(
        'the holder',
        vm,
        ({ addedHolders, claimsReady }) => addedHolders && claimsReady,
      );
      expect(status.addedHolders).toEqual([{ number: 1, podUid: holder.metadata.uid }]);
      expect((await volumeOf('logs-drbd')).spec?.local?.path).toBe(
        `/dev/drbd${status.placement.minors[1].minor}`,
      );

      await order(vm, { volumes: vm.spec.volumes });
      await report(vm, { volumes: [{ number: 0 }] });
      await end(holder);
      expect([await claim('logs-drbd'), (await claim('logs'))?.status?.phase]).toEqual([undefined, 'Bound']);
      await remove(vm);
    });

    it('are handed over as plain PVs once the agent has let go, and outlive the resource', async ({
      expect,
    }) => {
      const state = stateClaimName('vm-15');
      const disks = [{}, { holdsState: true, claimName: state }];
      const vm = await admin().create(DRBDResource, resource(15, { state: 'Up', disks }));
      await until('its claims', vm, ({ claimsReady }) => claimsReady);
      const names = ['plain', state];
      await order(vm, {
        state: 'Prepared',
        volumes: vm.spec.volumes.map((it, at) => ({ ...it, handOverAs: names[at] })),
      });
      await until('it to wait', vm, ({ handedOver }) => handedOver === false);
      expect(await claim('plain')).toBeUndefined();

      await report(vm, { volumes: [0, 1].map((number) => ({ number, handedOver: true })) });
      await until('the hand-over', vm, ({ handedOver }) => handedOver);
      await remove(vm);
      for (const [number, volumeMode] of ['Block', 'Filesystem'].entries()) {
        expect((await volumeOf(names[number]!)).spec).toMatchObject({
          volumeMode,
          persistentVolumeReclaimPolicy: 'Retain',
          local: { path: `/dev/site-recovery/${vm.spec.resourceName}-data-${number}` },
        });
      }
      expect((await claim(state))?.metadata.labels).toMatchObject({ [STATE_CLAIM_LABEL]: 'vm-15' });
    });
  });
}
