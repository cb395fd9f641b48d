// Every kind of packages/api, so that a new one is followed, checked and gathered with no change here.
import { API_VERSION, KINDS } from '@site-recovery/api';
import { type Client, isNotFound, type ListOptions, type ResourceType } from '@site-recovery/kube';
import type { Operation } from './cli/operation';

export type AnyKind = ResourceType<Operation> & { shortNames: string[] };

function typesOf(kinds: typeof KINDS): AnyKind[] {
  return kinds.map(({ kind, plural, namespaced, shortNames = [] }) => ({
    apiVersion: API_VERSION,
    kind,
    plural,
    namespaced,
    shortNames,
  }));
}

const atQuorum = KINDS.filter(({ chart }) => chart !== 'workload-control-plane');
export const QUORUM_KINDS = typesOf(atQuorum);
export const OPERATION_KINDS = typesOf(atQuorum.filter(({ category }) => category === 'operation'));
export const SITE_KINDS = typesOf(KINDS.filter((kind) => !atQuorum.includes(kind)));

/** A kind that the cluster does not serve, as before an upgrade, has no objects. */
export function listIfServed<T>(
  client: Client,
  type: ResourceType<T>,
  options: ListOptions = {},
): Promise<T[]> {
  return client.list(type, options).catch((error: unknown) => {
    if (isNotFound(error)) return [];
    throw error;
  });
}

export interface FoundOperation {
  type: AnyKind;
  operation: Operation;
}

export async function listOperations(
  client: Client,
  namespace: string | undefined,
): Promise<FoundOperation[]> {
  const lists = OPERATION_KINDS.map(async (type) =>
    (await listIfServed(client, type, { namespace })).map((operation) => ({ type, operation })),
  );
  return (await Promise.all(lists)).flat();
}
