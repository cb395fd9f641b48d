import { createHash } from 'node:crypto';
import { DataVolume, VirtualMachine, VirtualMachineInstance } from '@site-recovery/api';
import {
  ApiError,
  isAlreadyExists,
  keyOf,
  Outcome,
  Rush,
  type Draft,
  type KubeObject,
} from '@site-recovery/kube';
import { z } from 'zod';
import { keyIn, type Loops } from '../cluster/loops';
import { controlledBy, controllerOf, holds } from '../cluster/objects';
import { ALLOW_ADOPTION } from '../storage/cdi';
import { passOnAnnotations } from './dynamic-annotations';
import { diskKeys, isImporting, type KubeVirtCaches } from './caches';
import { expand, type Instancetypes, type Presets } from './instancetypes';
import type { KubeVirtRelease } from './release';
import { planRun, runStrategyOf, strategyPatch, type RunPlan } from './run-strategy';
import { backoffLeftMs, nextStartFailure } from './start-failure';
import { printableStatus, vmConditions, type Problem } from './status';
import { INSTANCE_FINALIZER } from './vmi-controller';

const FINALIZER = 'kubevirt.io/virtualMachineControllerFinalize';

const STATUS_LAG_MS = 20_000;

const pausedStart = z.object({ action: z.literal('Start'), data: z.object({ paused: z.literal('true') }) });

/** What an instance gets when its VM has none: version 5, from the name alone. */
function derivedFirmwareUuid(name: string): string {
  const bytes = createHash('sha1').update('6a1a24a1406146078bf4a3963d0c5895', 'hex').update(name).digest();
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x50, 6);
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8);
  return bytes.toString('hex', 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function instanceOf(vm: VirtualMachine, presets: Presets): Draft<VirtualMachineInstance> {
  const { name, namespace, generation } = vm.metadata;
  const { metadata } = vm.spec.template;
  const spec = expand(vm.spec.template.spec, presets);
  const startsPaused = pausedStart.safeParse(vm.status?.stateChangeRequests?.[0]).success;
  return {
    metadata: {
      name,
      namespace,
      labels: metadata?.labels,
      annotations: { ...metadata?.annotations, 'kubevirt.io/vm-generation': String(generation) },
      ownerReferences: [controlledBy(VirtualMachine, vm)],
      finalizers: [INSTANCE_FINALIZER],
    },
    spec: {
      // The cluster's default, as on OpenShift.
      evictionStrategy: 'LiveMigrate',
      ...spec,
      ...(startsPaused && { startStrategy: 'Paused' }),
      domain: { ...spec.domain, firmware: { uuid: derivedFirmwareUuid(name), ...spec.domain.firmware } },
    },
  };
}

/** A refusal is shown on the VM as its Failure condition. Anything else is only tried again. */
async function refusal(reason: string, request: Promise<unknown>): Promise<Problem | undefined> {
  try {
    await request;
    return undefined;
  } catch (error) {
    if (!(error instanceof ApiError) || isAlreadyExists(error)) throw error;
    return { reason, message: error.message };
  }
}

/** KubeVirt's VM controller: DataVolume templates, run strategies and the VM's status. */
export function addVmController(
  loops: Loops,
  { vms, vmis, dataVolumes }: KubeVirtCaches,
  instancetypes: Instancetypes,
  release: KubeVirtRelease,
): void {
  const { client, claims } = loops;
  const lastInstances = new Map<string, VirtualMachineInstance>();

  async function ensureDataVolumes(vm: VirtualMachine): Promise<void> {
    const owner = controlledBy(VirtualMachine, vm);
    const deferred = vm.metadata.annotations?.['kubevirt.io/immediate-data-volume-creation'] === 'false';
    for (const { metadata, spec } of vm.spec.dataVolumeTemplates ?? []) {
      const existing = dataVolumes.get(keyIn(vm, metadata.name));
      if (existing && !controllerOf(existing)) {
        const { ownerReferences = [], resourceVersion } = existing.metadata;
        const adopted = { ownerReferences: [...ownerReferences, owner] };
        await client.patch(DataVolume, existing, { metadata: adopted }, { resourceVersion });
      } else if (!existing && !(deferred && runStrategyOf(vm) === 'Halted')) {
        const annotations = Object.assign({ [ALLOW_ADOPTION]: 'true' }, metadata.annotations);
        const owned = {
          ...metadata,
          annotations,
          namespace: vm.metadata.namespace,
          ownerReferences: [owner],
        };
        await client.create(DataVolume, { metadata: owned, spec: spec as DataVolume['spec'] });
      }
    }
  }

  async function reconcile(key: string): Promise<Outcome> {
    const found = vms.get(key);
    if (!found) return Outcome.done;
    const vmi = vmis.get(key);
    const deleting = found.metadata.deletionTimestamp !== undefined;
    if (deleting && (!vmi || found.metadata.finalizers?.includes('orphan'))) {
      await client.removeFinalizer(VirtualMachine, found, FINALIZER);
      return Outcome.done;
    }
    const vm = deleting
      ? found
      : await instancetypes.freeze(await client.addFinalizer(VirtualMachine, found, FINALIZER));

    // An instancetype that cannot be found ends the sync before even Halted is read.
    const { presets, problem: missing } = await instancetypes.resolve(vm);
    const problem = missing ?? (await instancetypes.upgrade(vm));
    let failure = problem ?? (deleting ? undefined : await refusal('FailedCreate', ensureDataVolumes(vm)));
    const templatesReady = (vm.spec.dataVolumeTemplates ?? []).every(
      ({ metadata }) => dataVolumes.get(keyIn(vm, metadata.name))?.status?.phase === 'Succeeded',
    );
    const acts = !deleting && !problem && (templatesReady || runStrategyOf(vm) === 'Halted');
    const idle: RunPlan = { action: 'none', requests: vm.status?.stateChangeRequests ?? [] };
    const counted = { ...vm.status, startFailure: nextStartFailure(vm, vmi ?? lastInstances.get(key)) };
    const plan = acts ? planRun(vm, vmi) : idle;
    const backoffMs =
      plan.action === 'create-instance' && runStrategyOf(vm) !== 'Manual'
        ? backoffLeftMs({ ...vm, status: counted })
        : 0;
    const { action, requests } = backoffMs > 0 ? idle : plan;

    if (action === 'switch-to-always') {
      failure = await refusal(
        'FailedCreate',
        client.patch(VirtualMachine, vm, { spec: strategyPatch(vm, 'Always') }),
      );
      if (!failure) return Outcome.done;
    }
    if (vmi && release !== '1.3') await passOnAnnotations(loops, vm, vmi);
    if (action === 'create-instance') {
      failure ??= await refusal(
        'FailedCreate',
        client.create(VirtualMachineInstance, instanceOf(vm, presets)),
      );
    }

    const disks = diskKeys(vm, vm.spec.template.spec);
    const seen = {
      vmi,
      failure,
      starting: action === 'create-instance' && !failure,
      provisioning: disks.some((disk) => isImporting(dataVolumes.get(disk))),
      unbound: disks.some((disk) => claims.get(disk)?.status?.phase === 'Pending'),
    };
    const instanceGeneration = vmi?.metadata.annotations?.['kubevirt.io/vm-generation'];
    const status = {
      ...counted,
      printableStatus: printableStatus({ ...vm, status: counted }, seen),
      conditions: vmConditions(vm, seen),
      stateChangeRequests: requests.length > 0 ? requests : undefined,
      created: vmi ? true : undefined,
      ready: holds(vmi, 'Ready') || undefined,
      // Recorded from the first instance on.
      ...(acts && !failure && (vmi ?? vm.status?.runStrategy) && { runStrategy: runStrategyOf(vm) }),
      ...(instanceGeneration && { observedGeneration: Number(instanceGeneration) }),
    };
    // Before the deletion, so that a Start queued for a failed instance cannot be lost.
    await client.patchStatus(VirtualMachine, vm, status, { compareAndSet: true });
    if (!vmi) lastInstances.delete(key);
    if (vmi && !vmi.metadata.deletionTimestamp && (deleting || action === 'delete-instance')) {
      await client.delete(VirtualMachineInstance, vmi);
    }
    if (failure) return Outcome.retry(failure.message);
    return backoffMs > 0 ? Outcome.later(backoffMs) : Outcome.done;
  }

  // KubeVirt's finalizer keeps an instance until its VM has seen how it ended. Here the cache remembers that.
  vmis.onChange((previous, current) => {
    if (previous && !current && vms.get(previous)) lastInstances.set(keyOf(previous), previous);
  });
  const users = { keys: (disk: KubeObject) => vms.byIndex('claim', keyOf(disk)).map(keyOf) };
  // With many instances changing at once, a VM's status skips the states that pass, as behind a long queue.
  const changing = new Rush();
  vmis.onChange((_previous, current) => current && changing.note(keyOf(current)));
  const patienceMs = (): number => (changing.size > 0 ? STATUS_LAG_MS : 0);
  const isUrgent = (key: string): boolean => {
    const [vm, vmi] = [vms.get(key), vmis.get(key)];
    if (!vm || !vmi || vm.metadata.deletionTimestamp) return true;
    return !vmi.metadata.deletionTimestamp && planRun(vm, vmi).action !== 'none';
  };
  loops
    .controller({ name: 'virt-controller-vm', kind: VirtualMachine.kind, reconcile, patienceMs, isUrgent })
    .watch(vms)
    .watch(vmis)
    .watch(dataVolumes, users)
    .watch(claims, users);
}
