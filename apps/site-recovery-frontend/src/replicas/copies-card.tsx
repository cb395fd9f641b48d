import { Flex, Stack } from '@patternfly/react-core';
import { otherCluster, type ClusterId } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useRefusal } from '../client/permissions';
import { routes, useAction } from '../client/routes';
import { useZoneNames } from '../client/zones';
import { ActionButton } from '../components/action-button';
import { FactRow } from '../components/facts';
import { withLocalTimes } from '../components/format';
import { Link } from '../components/link';
import { SectionCard } from '../components/section-card';
import { Detail, Status } from '../components/status';
import { Ago } from '../components/time';
import type { Operation } from '../operations/operation';
import type { VmRow } from '../vms/vm-row';
import { Percent } from './percent';
import { ReseedDialog, VerifyDialog } from './replica-dialogs';
import { showResult } from './verification-result';
import type { VmOperations } from './vm-operations';

function Host({ row: { zone, request }, cluster }: { row: VmRow; cluster: ClusterId }): ReactNode {
  const site = useZoneNames().siteName(zone, cluster);
  const host = request?.status?.hosts?.find((it) => it.cluster === cluster);
  const state = host?.drain
    ? host.drain.state === 'LetGo'
      ? 'drained'
      : 'draining'
    : host?.cordoned && 'cordoned';
  return (
    <>
      {host ? <Link href={routes.node(zone, cluster, host.nodeName)}>{host.nodeName}</Link> : 'On no node'}
      <Detail>{state ? `${site}, ${state}` : site}</Detail>
    </>
  );
}

function LastVerified({ verifications }: Pick<VmOperations, 'verifications'>): ReactNode {
  const last = verifications.find(({ object }) => object.status?.result);
  const result = last && showResult(last.object);
  const at = last?.object.status?.completedAt;
  if (!result || !at) return 'No result on record';
  return (
    <Status tone={result.tone} text={<Link href={last.href}>{result.text}</Link>} detail={<Ago at={at} />} />
  );
}

function UnderWay({ operation, percent }: { operation: Operation; percent: number | undefined }): ReactNode {
  const { href, activity, state, object } = operation;
  return (
    <div>
      <Status
        tone={state.tone}
        text={<Link href={href}>{activity}</Link>}
        detail={withLocalTimes(object.status?.message ?? '')}
      />
      {percent !== undefined && <Percent of={activity} value={percent} />}
    </div>
  );
}

function whyNotAtRest({ protection }: VmRow): string | undefined {
  if (protection?.deleting) return 'It is being unprotected.';
  return protection?.phase === 'Protected' ? undefined : 'It is not protected yet.';
}

interface CopiesCardProps {
  row: VmRow;
  active: ClusterId;
  operations: VmOperations;
}

/** Where a VM's two copies are, and the care of its standby copy. */
export function CopiesCard({
  row,
  active,
  operations: { reseeds, verifications },
}: CopiesCardProps): ReactNode {
  const verify = useAction('verify');
  const reseed = useAction('reseed');
  const reseeding = reseeds.findLast(({ finished }) => !finished);
  const verifying = verifications.findLast(({ finished }) => !finished);
  const busy = whyNotAtRest(row) ?? (reseeding && 'Its replica is being re-seeded.');
  const whyNoVerify =
    useRefusal(row.zone, 'createVerification') ?? busy ?? (verifying && 'It is being verified.');
  const whyNoReseed = useRefusal(row.zone, 'createReseed') ?? busy;
  const standby = otherCluster(active);
  return (
    <SectionCard
      title="Copies"
      action={
        <Flex gap={{ default: 'gapSm' }}>
          <ActionButton variant="secondary" size="sm" disabledBecause={whyNoVerify} onClick={verify.open}>
            Verify
          </ActionButton>
          <ActionButton variant="secondary" size="sm" disabledBecause={whyNoReseed} onClick={reseed.open}>
            Re-seed
          </ActionButton>
        </Flex>
      }
    >
      <Stack hasGutter>
        <FactRow
          facts={{
            Active: <Host row={row} cluster={active} />,
            Standby: <Host row={row} cluster={standby} />,
            'Last verified': <LastVerified verifications={verifications} />,
          }}
        />
        {reseeding && <UnderWay operation={reseeding} percent={reseeding.object.status?.syncPercent} />}
        {verifying && <UnderWay operation={verifying} percent={verifying.object.status?.percent} />}
      </Stack>
      {verify.isOpen && <VerifyDialog row={row} disabledBecause={whyNoVerify} onClose={verify.close} />}
      {reseed.isOpen && (
        <ReseedDialog row={row} standby={standby} disabledBecause={whyNoReseed} onClose={reseed.close} />
      )}
    </SectionCard>
  );
}
