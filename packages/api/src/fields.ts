import { z } from 'zod';
import { CLUSTER_IDS } from './lookups';

export interface CelRule {
  rule: string;
  message: string;
  fieldPath?: string;
}

/** Schema metadata that the API server enforces: `schema.meta(cel(...))`. `.extend()` drops it. */
export function cel(...rules: CelRule[]): Record<string, unknown> {
  return { 'x-kubernetes-validations': rules };
}

/** Rules for a parent object that freeze these fields, whether they are set or not. */
export function frozenFields(fields: string[], mend: string): CelRule[] {
  return fields.map((field) => ({
    rule: `has(self.${field}) == has(oldSelf.${field}) && (!has(self.${field}) || self.${field} == oldSelf.${field})`,
    message: `${field} cannot be changed. ${mend}`,
    fieldPath: `.${field}`,
  }));
}

/**
 * A string limited by a CEL rule in place of an enum. A schema error hides every CEL message,
 * and an enum's own message cannot say how to mend the value.
 */
export function onlyValue<const T extends string>(value: T, message: string): z.ZodType<T, string> {
  return z
    .string()
    .max(64)
    .meta(cel({ rule: `self == '${value}'`, message }))
    .pipe(z.literal(value));
}

/** Marks a list as a map, so that the API server refuses repeated keys. */
export function keyedBy(...keys: string[]): Record<string, unknown> {
  return { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys };
}

export const clusterId = z.enum(CLUSTER_IDS);
export type ClusterId = z.infer<typeof clusterId>;

export const objectName = z
  .string()
  .min(1)
  .max(253)
  .regex(/^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/);
export const namespaceName = z
  .string()
  .min(1)
  .max(63)
  .regex(/^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/);
export const timestamp = z.string().meta({ format: 'date-time' });
export const count = z.int().min(0);
export const stringMap = z.record(z.string(), z.string());

export const vmRef = z.object({
  name: objectName.describe('The VirtualMachine’s name.'),
  namespace: namespaceName.describe('Its namespace on the workload clusters.'),
});
export type VmRef = z.infer<typeof vmRef>;

export const groupRef = z
  .object({
    name: objectName.describe('The ProtectionGroup’s name.'),
    namespace: namespaceName.optional().describe('If given, it must be this object’s own namespace.'),
  })
  .describe('The group concerned.');

const selectorRequirement = z.object({
  key: z.string().max(317),
  operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist']),
  values: z.array(z.string().max(63)).max(256).optional(),
});
export const labelSelector = z.object({
  matchLabels: stringMap.optional().describe('Labels that must all be present.'),
  matchExpressions: z.array(selectorRequirement).max(64).optional().describe('Rules that must all hold.'),
});
export type LabelSelector = z.infer<typeof labelSelector>;

const lvmName = z
  .string()
  .max(48)
  .regex(/^[a-zA-Z0-9_][a-zA-Z0-9_.+-]*$/);
export const DEFAULT_STORAGE = { volumeGroup: 'site-recovery', thinPool: 'thinpool' } as const;
export const storagePool = z.object({
  volumeGroup: lvmName.default(DEFAULT_STORAGE.volumeGroup).describe('The LVM volume group on each worker.'),
  thinPool: lvmName.default(DEFAULT_STORAGE.thinPool).describe('The thin pool in that volume group.'),
});
export type StoragePool = z.infer<typeof storagePool>;

export const tcpPort = z.int().min(1024).max(65535);
export const portRange = z
  .object({
    from: tcpPort.default(7000).describe('The first port.'),
    to: tcpPort.default(7999).describe('The last port.'),
  })
  .meta(
    cel({
      rule: '!has(self.from) || !has(self.to) || self.from <= self.to',
      message: 'from must not be above to. Swap them.',
    }),
  );

export const cidr = z
  .string()
  .max(49)
  .meta(
    cel({
      rule: 'self.matches("^[0-9a-fA-F:.]+/[0-9]{1,3}$")',
      message: 'Write a network such as 192.0.2.0/24.',
    }),
  );
export const bytesPerSecond = z
  .string()
  .max(8)
  .meta(
    cel({
      rule: 'self.matches("^[1-9][0-9]{0,5}(Ki|Mi|Gi)$")',
      message: 'Write bytes per second with the unit Ki, Mi or Gi, such as 100Mi.',
    }),
  );
