import { Modal, ModalBody, ModalHeader, WizardStep } from '@patternfly/react-core';
import { otherCluster, vmKey, type ClusterId } from '@site-recovery/api';
import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { use, useState, type ReactNode } from 'react';
import {
  useLiveGroups,
  useLivePlans,
  useLiveProtections,
  useLiveReplication,
  type Live,
} from '../../client/live';
import { useRefusals } from '../../client/permissions';
import { routes } from '../../client/routes';
import { errorMessage, useTRPC } from '../../client/trpc';
import { lostSites, useZoneNames, ZonesContext } from '../../client/zones';
import { ActionButton } from '../../components/action-button';
import { NoSectionData } from '../../components/page-states';
import { WizardDialog } from '../../components/wizard-dialog';
import { WizardFooter } from '../../components/wizard-footer';
import { useIdempotencyKey } from '../../operations/idempotency-key';
import { DataStep, isAtStake } from './data-step';
import {
  choicesOf,
  likelyTarget,
  membersOf,
  offersFor,
  recommendation,
  whyNotStart,
  type RunDraft,
  type StepProps,
  type ZoneState,
} from './draft';
import { OrderStep } from './order-step';
import { ReviewStep } from './review-step';
import { TypeStep } from './type-step';

interface RunWizardProps {
  title: string;
  namespace: string;
  /** A site to recover. The wizard then offers the plans that would do that, and doing it without one. */
  site?: ClusterId;
  /** Never an acceptance of data loss: each run asks anew. */
  preset?: Partial<Omit<RunDraft, 'accepted'>>;
  refusedBefore?: string[];
  onClose: () => void;
}

function firstDraft({ site, preset }: RunWizardProps, zone: ZoneState, lost: ClusterId[]): RunDraft {
  const fitting = site && offersFor(site, zone).find(({ fits }) => fits)?.plan.metadata.name;
  const source = preset?.source ?? (fitting ? { planRef: { name: fitting } } : { allGroups: true });
  return {
    source,
    type: 'planned',
    targetCluster: site ? otherCluster(site) : likelyTarget(source, zone, lost[0]),
    ignoreChecks: [],
    drainLimit: '',
    bootLimit: '',
    cleanupPolicy: 'Automatic',
    timeout: '30m',
    ...preset,
    accepted: new Map(),
  };
}

function Wizard({ zone, ...props }: RunWizardProps & { zone: ZoneState }): ReactNode {
  const { title, namespace, site, preset, refusedBefore = [], onClose } = props;
  const router = useRouter();
  const { siteName } = useZoneNames();
  const refusalIn = useRefusals([namespace]);
  const protections = useLiveProtections({ namespace }).items ?? [];
  const lost = use(ZonesContext)
    .filter(({ metadata }) => metadata.namespace === namespace)
    .flatMap(lostSites)
    .map(({ clusterID }) => clusterID);
  const [first] = useState(() => firstDraft(props, zone, lost));
  // The type follows the sites' state until the user makes a choice or moves on, and never changes unseen.
  const [settled, setDraft] = useState<RunDraft>();
  const source = otherCluster((settled ?? first).targetCluster);
  const recommended = lost.includes(source) ? 'unplanned' : recommendation(membersOf(settled ?? first, zone));
  const draft = settled ?? { ...first, type: preset?.type ?? recommended };
  const members = membersOf(draft, zone);

  const idempotencyKey = useIdempotencyKey();
  const create = useMutation(useTRPC().runs.create.mutationOptions());
  const sent = create.isPending || create.isSuccess;
  const start = (): void =>
    create.mutate(
      { ...choicesOf(draft, members), namespace, idempotencyKey },
      { onSuccess: (run) => router.replace(routes.operation('PlanRun', run)) },
    );
  const isDrill = draft.type === 'drill';
  const refusal =
    refusalIn(namespace, isDrill ? 'createDrill' : 'createFailover') ?? refusalIn(namespace, 'createRun');

  const covered = new Set(members.flatMap(({ stakes }) => stakes.map(vmKey)));
  const atSite = protections.filter(({ status }) => site && status?.activeCluster === site);
  const leftOut = atSite.map(({ spec }) => vmKey(spec.virtualMachineRef)).filter((vm) => !covered.has(vm));
  const step: StepProps = {
    draft,
    members,
    sites: { cluster1: siteName(namespace, 'cluster1'), cluster2: siteName(namespace, 'cluster2') },
    onChange: (change) => setDraft({ ...draft, ...change }),
  };
  const unready = members.some(({ group, failing }) => !group || failing.length > 0);

  return (
    <WizardDialog
      title={title}
      description="Nothing changes until you start it in the last step."
      onClose={onClose}
      onStepChange={() => setDraft(draft)}
      footer={
        <WizardFooter
          error={create.error ? errorMessage(create.error) : undefined}
          finish={
            <ActionButton
              variant={draft.type === 'unplanned' ? 'danger' : 'primary'}
              isLoading={sent}
              disabledBecause={sent ? 'The request is on its way.' : (refusal ?? whyNotStart(draft, members))}
              onClick={start}
            >
              {isDrill ? 'Start drill' : 'Start failover'}
            </ActionButton>
          }
        />
      }
    >
      <WizardStep id="type" name={site ? 'Plan and type' : 'Type and target'}>
        <TypeStep {...step} recommended={recommended} lost={lost} offers={site && offersFor(site, zone)} />
      </WizardStep>
      <WizardStep id="order" name="Order and checks" status={unready ? 'error' : 'default'}>
        <OrderStep {...step} />
      </WizardStep>
      <WizardStep
        id="data"
        name="Data at stake"
        isHidden={isDrill}
        status={members.some(isAtStake) ? 'error' : 'default'}
      >
        <DataStep {...step} />
      </WizardStep>
      <WizardStep id="review" name="Review">
        <ReviewStep {...step} namespace={namespace} refusedBefore={refusedBefore} leftOut={leftOut} />
      </WizardStep>
    </WizardDialog>
  );
}

/** What is remembered from an earlier visit may be from before the disaster. */
const current = <T,>({ items, fromEarlier }: Live<T>): T[] | undefined => (fromEarlier ? undefined : items);

/** Starts a plan, a whole site or what an earlier run left: as a planned or an unplanned failover, or as a drill. */
export function RunWizard(props: RunWizardProps): ReactNode {
  const { title, namespace, onClose } = props;
  const liveGroups = useLiveGroups({ namespace });
  const livePlans = useLivePlans({ namespace });
  const replication = useLiveReplication({ namespace }).items ?? [];
  const groups = current(liveGroups);
  // A site can be recovered even if its plans cannot be read.
  const plans = current(livePlans) ?? (livePlans.problem && []);
  if (groups && plans) return <Wizard {...props} zone={{ groups, plans, replication }} />;
  if (!liveGroups.problem) return null;
  return (
    <Modal isOpen variant="small" aria-label={title} onClose={onClose}>
      <ModalHeader title={title} />
      <ModalBody>
        <NoSectionData problem={liveGroups.problem} />
      </ModalBody>
    </Modal>
  );
}
