// Kinds, and the types of their objects.
export * from './builtins';
export { keyOf, parseKey, refOf, resourcePath, UNTRACKED } from './resource';
export type {
  Draft,
  JsonPatchOperation,
  KubeObject,
  MergePatch,
  Metadata,
  ObjectRef,
  ResourceType,
  Target,
  Wire,
} from './resource';

// Talking to an API server.
export { Client } from './client/client';
export type { DeleteOptions, ListOptions, PatchOptions, Selection, WriteOptions } from './client/options';
export { type Credentials, inClusterCredentials } from './client/credentials';
export {
  contextFromKubeconfigFiles,
  credentialsFromKubeconfig,
  credentialsFromKubeconfigFile,
  type KubeconfigContext,
} from './client/kubeconfig';
export { extractContext, readKubeconfigSecret, type SuppliedKubeconfig } from './client/supplied-kubeconfig';
export { MAX_KUBECONFIG_BYTES } from './client/user-yaml';
export { describeRights, missingRights, type Right, rightsBeyond } from './client/rights';
export { claimsOf, expiryOf, requestToken } from './client/tokens';
export { isSameJson, mergePatchBetween } from './client/diff';
export * from './client/errors';
export type { RawRequest, RequestOptions } from './client/transport';

// Following it.
export { type ChangeHandler, Informer, type InformerOptions } from './cache/informer';
export { Controller, type ControllerOptions, Outcome, type ReconcileContext } from './controller/controller';
export { EventRecorder } from './controller/events';
export { Priority, WorkQueue } from './controller/queue';
export { Rush } from './controller/rush';

// Being a process. A main is `await runManager({ component, flags }, (manager) => { ... })`.
export { exportGauge, type Sample } from './metrics';
export { LeaderElection, microTime } from './process/election';
export { managerCommand, type ManagerFlags, parsePort, requireEnv } from './process/flags';
export { createLogger, type Logger } from './process/logger';
export { Manager, type Runnable, runManager } from './process/manager';
export { METRICS_READER } from './process/metrics-access';
export { serve } from './process/serve';
export { type AdmissionRequest, type Mutation, type Verdict, WebhookServer } from './process/webhook';

// Kubernetes' own rules, and small tools.
export { aborted, backoffMs, sleep } from './helpers/async';
export { memoize } from './helpers/memo';
export { fitName } from './helpers/names';
export { requestedMemory } from './helpers/pod-requests';
export { parseQuantity } from './helpers/quantity';
export { secretText } from './helpers/secrets';
export {
  type LabelSelector,
  matchesLabelSelector,
  matchesNodeSelectorTerms,
  type NodeSelectorTerm,
  untoleratedTaints,
} from './helpers/selectors';
