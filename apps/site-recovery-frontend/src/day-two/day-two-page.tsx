import { EVACUATION_STEPS, REBUILD_STEPS, RESEED_STEPS, VERIFICATION_STEPS } from '@site-recovery/api';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import {
  useLiveDiscards,
  useLiveEvacuations,
  useLiveRebuilds,
  useLiveReseeds,
  useLiveVerifications,
  type Live,
} from '../client/live';
import { useZoneNames } from '../client/zones';
import { ObjectPage, type ObjectRef } from '../components/object-page';
import { NotFound } from '../components/page-states';
import type { OperationObjects } from '../operations/kinds';
import type { Operation, SiteName } from '../operations/operation';
import { OperationView } from '../operations/operation-view';
import type { Outcome } from '../operations/outcome';
import {
  discardOperation,
  evacuationOperation,
  rebuildOperation,
  reseedOperation,
  verificationOperation,
  type DayTwoKind,
} from './operations';
import { evacuationParts } from './pages/evacuation';
import type { Parts } from './pages/parts';
import { rebuildParts } from './pages/rebuild';
import { discardParts, reseedParts, verificationParts } from './pages/replica';

interface PageTraits<T> {
  useLive: (ref: ObjectRef) => Live<T>;
  describe: (object: T, siteName: SiteName) => Operation<T>;
  /** The steps that it means to take. */
  steps: (object: T) => readonly string[];
  parts: (object: T, siteName: SiteName) => Parts;
}

const PAGES: { [Kind in DayTwoKind]: PageTraits<OperationObjects[Kind]> } = {
  NodeEvacuation: {
    useLive: useLiveEvacuations,
    describe: evacuationOperation,
    steps: () => EVACUATION_STEPS,
    parts: evacuationParts,
  },
  ReplicaReseed: {
    useLive: useLiveReseeds,
    describe: reseedOperation,
    steps: () => RESEED_STEPS,
    parts: reseedParts,
  },
  SiteRebuild: {
    useLive: useLiveRebuilds,
    describe: rebuildOperation,
    steps: () => REBUILD_STEPS,
    parts: rebuildParts,
  },
  ReplicaVerification: {
    useLive: useLiveVerifications,
    describe: verificationOperation,
    steps: ({ spec }) => VERIFICATION_STEPS.filter((step) => !spec.reportOnly || step !== 'Repairing'),
    parts: verificationParts,
  },
  SnapshotDiscard: {
    useLive: useLiveDiscards,
    describe: discardOperation,
    steps: () => [],
    parts: discardParts,
  },
};

function outcomeOf({ type, activity, finished, state, object }: Operation): Outcome {
  if (!finished) return { variant: 'info', title: object.status?.startedAt ? activity : 'Waiting to start' };
  const variant = state.tone === 'good' ? 'success' : state.tone === 'bad' ? 'danger' : 'info';
  return { variant, title: `${type} ${state.text.toLowerCase()}` };
}

function KindPage<T extends OperationObjects[DayTwoKind]>({
  useLive,
  describe,
  steps,
  parts,
}: PageTraits<T>): ReactNode {
  const { siteName } = useZoneNames();
  return (
    <ObjectPage noun="Operation" useLive={useLive}>
      {(object) => {
        const operation = describe(object, siteName);
        return (
          <OperationView
            operation={operation}
            outcome={outcomeOf(operation)}
            plan={steps(object)}
            {...parts(object, siteName)}
          />
        );
      }}
    </ObjectPage>
  );
}

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it ties the traits to their kind
function pageOf<Kind extends DayTwoKind>(kind: Kind): ReactNode {
  const traits: PageTraits<OperationObjects[Kind]> = PAGES[kind];
  return <KindPage key={kind} {...traits} />;
}

const isDayTwoKind = (kind: string): kind is DayTwoKind => Object.hasOwn(PAGES, kind);

/** The live page of an operation on a node, a replica or a site. The address names its kind. */
export function DayTwoPage(): ReactNode {
  const kind = useSearchParams().get('kind') ?? '';
  if (isDayTwoKind(kind)) return pageOf(kind);
  return <NotFound title="Operation not found">This link names no kind of operation.</NotFound>;
}
