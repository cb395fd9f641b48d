import { z } from 'zod';
import { stringMap } from './fields';
import { API_VERSION } from './names';

export const ownerReference = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  name: z.string(),
  uid: z.string(),
  controller: z.boolean().optional(),
  blockOwnerDeletion: z.boolean().optional(),
});

export const objectMeta = z.object({
  name: z.string(),
  namespace: z.string().optional(),
  uid: z.string().optional(),
  resourceVersion: z.string().optional(),
  generation: z.number().optional(),
  // Older API servers, 1.30 among them, show a webhook null here when an object is replaced.
  creationTimestamp: z.preprocess((value) => value ?? undefined, z.string().optional()).optional(),
  deletionTimestamp: z.string().optional(),
  labels: stringMap.optional(),
  annotations: stringMap.optional(),
  finalizers: z.array(z.string()).optional(),
  ownerReferences: z.array(ownerReference).optional(),
});
export type ObjectMeta = z.infer<typeof objectMeta>;

/** Where a kind is served and how to read one. A Kubernetes client takes this as a resource type. */
export interface Resource<T> {
  apiVersion: string;
  kind: string;
  plural: string;
  namespaced: boolean;
  parse: (raw: unknown) => T;
}

export interface PrinterColumn {
  name: string;
  jsonPath: string;
  type?: 'string' | 'integer' | 'number' | 'boolean' | 'date';
  /** Shown only by `-o wide`. */
  wide?: boolean;
}

export interface KindDefinition<Spec extends z.ZodType = z.ZodType, Status extends z.ZodType = z.ZodType> {
  kind: string;
  plural: string;
  shortNames?: string[];
  namespaced: boolean;
  category: 'entity' | 'operation' | 'observed';
  /** The chart that installs its CRD. */
  chart: 'operator' | 'quorum-control-plane' | 'workload-control-plane';
  description: string;
  spec: Spec;
  status: Status;
  /** AGE is always added last. */
  columns: PrinterColumn[];
}

export interface CustomObject<Spec, Status> {
  apiVersion: string;
  kind: string;
  metadata: ObjectMeta;
  spec: Spec;
  status?: Status;
}

export type Kind<Spec extends z.ZodType, Status extends z.ZodType> = KindDefinition<Spec, Status> &
  Resource<CustomObject<z.output<Spec>, z.output<Status>>>;

/** The object type of a kind. */
export type ObjectOf<R extends Resource<unknown>> = ReturnType<R['parse']>;

export function defineKind<Spec extends z.ZodType, Status extends z.ZodType>(
  definition: KindDefinition<Spec, Status>,
): Kind<Spec, Status> {
  const schema = z.object({
    apiVersion: z.string(),
    kind: z.string(),
    metadata: objectMeta,
    spec: definition.spec,
    status: definition.status.optional(),
  });
  return {
    ...definition,
    apiVersion: API_VERSION,
    parse: (raw) => schema.parse(raw) as CustomObject<z.output<Spec>, z.output<Status>>,
  };
}
