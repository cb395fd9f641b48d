import { parseDuration, ProtectionGroup, type TestFailover } from '@site-recovery/api';
import type { AdmissionRequest, Verdict } from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { noSuchGroup } from '../test-failover/prepare';
import { changedRequester } from './operations';

const TIMEOUT_MS = { least: 1000, most: 24 * 3_600_000 };

export async function validateDrill(
  estate: Estate,
  { object, oldObject }: AdmissionRequest<TestFailover>,
): Promise<Verdict> {
  if (!object) return {};
  if (!oldObject) return { deny: await objectionToDrill(estate, object.spec) };
  if (object.spec.abort && !oldObject.spec.abort && oldObject.status?.completedAt) {
    return {
      deny: 'spec.abort: this drill has already ended. To remove its copies, set cleanupPolicy to Automatic.',
    };
  }
  return { deny: changedRequester(object, oldObject) };
}

export function objectionToTimeout(timeout: string): string | undefined {
  const timeoutMs = parseDuration(timeout) ?? 0;
  return timeoutMs < TIMEOUT_MS.least || timeoutMs > TIMEOUT_MS.most
    ? `spec.timeout: ${timeout} is not between 1s and 24h. Write a duration such as 30m.`
    : undefined;
}

export async function objectionToDrill(
  { client, namespace }: Estate,
  spec: Pick<TestFailover['spec'], 'protectionGroupRef' | 'timeout'>,
): Promise<string | undefined> {
  const { name, namespace: elsewhere = namespace } = spec.protectionGroupRef;
  if (elsewhere !== namespace) {
    return `spec.protectionGroupRef.namespace: one zone cannot act on another’s group. Set it to ${namespace}, or create the drill in ${elsewhere}.`;
  }
  const objection = objectionToTimeout(spec.timeout);
  if (objection) return objection;
  // Past the cache, which may lack a group that was applied a moment ago.
  const group = await client.get(ProtectionGroup, { name, namespace });
  return group ? undefined : `spec.protectionGroupRef.name: ${noSuchGroup(name, namespace)}`;
}
