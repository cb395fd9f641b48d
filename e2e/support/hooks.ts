import { Hook } from '@site-recovery/api';
import type { Draft } from '@site-recovery/kube';
import { allowHooks as allow, SHELL_IMAGE } from '@site-recovery/sandbox';
import type { Estate } from './estate';
import type { Zone } from './zone';

/** Lets the zone's hooks run in their default namespace, and a drill's reach the copies from these namespaces. */
export function allowHooks(estate: Estate, zone: Zone, vmNamespaces = ['apps']) {
  return allow(estate.sandbox, zone.namespace, vmNamespaces);
}

/** A Hook whose Job is a real shell script. */
export function shellHook(
  zone: Zone,
  name: string,
  group: string,
  script: string,
  spec: Draft<Hook['spec']>,
) {
  const job = { image: SHELL_IMAGE, command: ['sh', '-c', script], ...spec.job };
  return { metadata: zone.ref(name), spec: { protectionGroupRef: { name: group }, ...spec, job } };
}

export function createHook(estate: Estate, ...hook: Parameters<typeof shellHook>) {
  return estate.clients.quorum.create(Hook, shellHook(...hook));
}
