import { DataVolume, VirtualMachine } from '@site-recovery/api';
import { WebhookServer, type KubeObject, type ResourceType, type Verdict } from '@site-recovery/kube';
import type { Loops } from '../cluster/loops';
import { admitDataVolume } from '../storage/cdi';
import type { Endpoint } from '../system/net';
import { vmProblems, withCreateDefaults } from './admission';
import { bindingProblems } from './bindings';
import type { KubeVirtCaches } from './caches';
import { admitEviction } from './eviction';
import { inferred } from './inference';
import { conflicts, type Instancetypes } from './instancetypes';
import type { KubeVirtRelease } from './release';

const Eviction: ResourceType<KubeObject> = {
  apiVersion: 'policy/v1',
  kind: 'Eviction',
  plural: 'evictions',
  namespaced: true,
};

const verdict = (problems: string[]): Verdict => (problems.length > 0 ? { deny: problems.join(', ') } : {});

/** KubeVirt's and CDI's admission webhooks. */
export function createWebhooks(
  loops: Loops,
  serving: Endpoint & { certDir: string },
  caches: KubeVirtCaches,
  instancetypes: Instancetypes,
  release: KubeVirtRelease,
): WebhookServer {
  const { client, log } = loops;
  return new WebhookServer({ ...serving, log })
    .mutate('/virtualmachines-mutator', VirtualMachine, async ({ object: vm, oldObject }) => {
      if (!vm || vm.metadata.deletionTimestamp) return undefined;
      const value = {
        ...vm.spec,
        instancetype: await inferred(client, vm, 'instancetype'),
        preference: await inferred(client, vm, 'preference'),
        template: oldObject ? vm.spec.template : withCreateDefaults(vm, release),
      };
      return { patch: [{ op: 'replace', path: '/spec', value }] };
    })
    .validate('/virtualmachine-validator', VirtualMachine, async ({ object: vm, oldObject }) => {
      if (!vm || vm.metadata.deletionTimestamp) return undefined;
      const { presets, problem } = await instancetypes.resolve(vm);
      // Later releases admit such a VM, and say on it what is missing.
      const unresolved = problem && release === '1.3' ? [`Failure to find ${problem.message}`] : [];
      return verdict([
        ...unresolved,
        ...(release === '1.3' ? [] : bindingProblems(vm.spec.template.spec)),
        ...conflicts(vm.spec.template.spec, presets),
        ...vmProblems(vm, oldObject),
      ]);
    })
    .validate('/datavolume-validate', DataVolume, (request) => admitDataVolume(client, request))
    .validate('/launcher-eviction-validate', Eviction, (request) => admitEviction(loops, caches, request));
}
