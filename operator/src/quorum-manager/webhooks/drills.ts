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
  if (!oldObject) return { deny: await objectionToNew(estate, object) };
  if (object.spec.abort && !oldObject.spec.abort && oldObject.status?.completedAt) {
    return {
      deny: 'spec.abort: this drill has already ended. To remove its copies, set cleanupPolicy to Automatic.',
    };
  }
  return { deny: changedRequester(object, oldObject) };
}

async function objectionToNew(
  { client, namespace }: Estate,
  { spec }: TestFailover,
): Promise<string | undefined> {
  const { name, namespace: elsewhere = namespace } = spec.protectionGroupRef;
  if (elsewhere !== namespace) {
    return `spec.protectionGroupRef.namespace: one zone cannot act on another’s group. Set it to ${namespace}, or create the drill in ${elsewhere}.`;
  }
  const timeoutMs = parseDuration(spec.timeout) ?? 0;
  if (timeoutMs < TIMEOUT_MS.least || timeoutMs > TIMEOUT_MS.most) {
    return `spec.timeout: ${spec.timeout} is not between 1s and 24h. Write a duration such as 30m.`;
  }
  // Past the cache, which may lack a group that was applied a moment ago.
  const group = await client.get(ProtectionGroup, { name, namespace });
  return group ? undefined : `spec.protectionGroupRef.name: ${noSuchGroup(name, namespace)}`;
}
