import {
  DrillSchedule,
  FailoverRequest,
  GROUP,
  Hook,
  NodeEvacuation,
  PlanRun,
  ProtectionGroup,
  ProtectionRequest,
  RecoveryPlan,
  ReplicaReseed,
  ReplicaVerification,
  SiteRebuild,
  SnapshotDiscard,
  TestFailover,
  VERSION,
  WEBHOOK_CALLER_SECRET,
} from '@site-recovery/api';
import {
  WebhookServer,
  type AdmissionRequest,
  type KubeObject,
  type Manager,
  type ResourceType,
  type Verdict,
  secretText,
} from '@site-recovery/kube';
import type { Estate } from '../estate/estate';
import { validateEvacuation } from '../evacuation/admission';
import { validateDiscard } from '../kept-snapshots/discard';
import { ANY_OBJECT, stampEditor } from '../requesters/admission';
import { addRequesterRecorder } from '../requesters/recorder';
import { validateVerification } from '../verification/controller';
import { validateDrill } from './drills';
import { validateFailover } from './failovers';
import { stampAuthor, validateHook } from './hooks';
import { stampRequester } from './operations';
import { stampScheduler, validatePlan, validatePlanRun, validateSchedule } from './plans';
import { validateGroup, validateRequest } from './protection';
import { validateRebuild, validateReseed } from './reseeds';

type Validator<T> = (estate: Estate, request: AdmissionRequest<T>) => Verdict | Promise<Verdict>;

const pathOf = (verb: 'validate' | 'mutate', { kind }: { kind: string }): string =>
  `/${verb}-${GROUP.replaceAll('.', '-')}-${VERSION}-${kind.toLowerCase()}`;

function callerToken({ secrets, namespace }: Estate): string {
  const { name, key } = WEBHOOK_CALLER_SECRET;
  return secretText(secrets.get({ name, namespace }), key);
}

export function addWebhooks(
  manager: Manager,
  estate: Estate,
  listener: { host: string; port: number; certDir: string },
): void {
  const server = new WebhookServer({ ...listener, log: manager.log.child({ reconciler: 'webhooks' }) });
  const validate = <T>(type: ResourceType<T>, validator: Validator<T>): void => {
    server.validate(pathOf('validate', type), type, (request) => validator(estate, request));
  };
  /** An operation also has who asked stamped on it. */
  const admitOperation = <T extends KubeObject>(type: ResourceType<T>, validator: Validator<T>): void => {
    validate(type, validator);
    server.mutate(pathOf('mutate', type), type, stampRequester);
  };

  validate(ProtectionRequest, validateRequest);
  validate(ProtectionGroup, validateGroup);
  server.mutate(pathOf('mutate', ProtectionRequest), ANY_OBJECT, stampRequester);
  server.mutate(pathOf('mutate', ProtectionGroup), ANY_OBJECT, stampEditor);
  const deletions = addRequesterRecorder(manager, estate);
  // The one webhook that believes its caller. The others only answer it.
  const deletionPath = pathOf('validate', { kind: 'Deletion' });
  server
    .validate(deletionPath, ANY_OBJECT, (request) => deletions.note(request))
    .requireSecret(deletionPath, () => callerToken(estate));
  validate(Hook, validateHook);
  server.mutate(pathOf('mutate', Hook), Hook, stampAuthor);
  validate(RecoveryPlan, validatePlan);
  validate(DrillSchedule, validateSchedule);
  server.mutate(pathOf('mutate', DrillSchedule), DrillSchedule, stampScheduler);
  admitOperation(PlanRun, validatePlanRun);
  admitOperation(FailoverRequest, validateFailover);
  admitOperation(NodeEvacuation, validateEvacuation);
  admitOperation(TestFailover, validateDrill);
  admitOperation(ReplicaReseed, validateReseed);
  admitOperation(SiteRebuild, validateRebuild);
  admitOperation(ReplicaVerification, validateVerification);
  admitOperation(SnapshotDiscard, validateDiscard);

  manager.add(server);
  manager.addReadyCheck('webhooks', () => server.ready);
}
