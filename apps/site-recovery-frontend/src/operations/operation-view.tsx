import { Alert, Content, PageSection, Stack } from '@patternfly/react-core';
import { parentOf } from '@site-recovery/api';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { routes, useAction } from '../client/routes';
import { ActionButton } from '../components/action-button';
import { ActionsMenu } from '../components/actions-menu';
import { FactRow } from '../components/facts';
import { formatDuration, shortUserName, withLocalTimes } from '../components/format';
import { Link } from '../components/link';
import { LinkButton } from '../components/link-button';
import { PageHeader } from '../components/page-header';
import { PageTabs } from '../components/page-tabs';
import { Detail, Status } from '../components/status';
import { DateTime, Elapsed } from '../components/time';
import { YamlView } from '../components/yaml-view';
import { EventTable } from '../groups/event-table';
import { KINDS } from './kinds';
import type { Operation } from './operation';
import { AbortDialog, DeleteDialog, useWhyNot } from './operation-dialogs';
import { OperationSteps } from './operation-steps';
import { Subject } from './operation-table';
import type { Outcome } from './outcome';
import { stepsOf } from './steps';

const OPERATIONS = { title: 'Operations', href: routes.operations };
const DRILLS = { title: 'Drills', href: routes.drills };

function Headline({
  outcome: { next, ...look },
  message,
}: {
  outcome: Outcome;
  message: string | undefined;
}): ReactNode {
  return (
    <Alert
      isInline
      component="h2"
      {...look}
      actionLinks={
        next?.link && (
          <LinkButton variant="link" isInline href={next.link.href}>
            {next.link.title}
          </LinkButton>
        )
      }
    >
      <Content component="p">
        {withLocalTimes(message ?? 'The zone’s quorum manager has not taken this request up yet.')}
      </Content>
      {next && (
        <Content component="p">
          <strong>What to do next:</strong> {next.advice}
        </Content>
      )}
    </Alert>
  );
}

function timeFact({
  kind,
  seconds,
  finished,
  state,
  object: { status },
}: Operation): Record<string, ReactNode> {
  if (status?.startedAt && !finished) return { Elapsed: <Elapsed since={status.startedAt} /> };
  const target =
    status && 'recoveryTimeTargetSeconds' in status ? status.recoveryTimeTargetSeconds : undefined;
  if (seconds === undefined) return { [KINDS[kind].time.title]: '–' };
  // A drill is held to the target in its report, where its preparation counts too.
  const against =
    kind === 'FailoverRequest' &&
    target !== undefined &&
    `${seconds <= target ? 'Within' : 'Over'} the target of ${formatDuration(target)}`;
  return {
    [KINDS[kind].time.title]: (
      <>
        {formatDuration(seconds)}
        <Detail>{state.tone === 'good' && against}</Detail>
      </>
    ),
  };
}

/** What started it, if no user did. */
function Origin({ operation: { metadata } }: { operation: Operation }): ReactNode {
  const parent = parentOf({ metadata });
  if (!parent) return null;
  const ref = { namespace: metadata.namespace, name: parent.name };
  const scheduled = parent.kind === 'DrillSchedule';
  return (
    <>
      , {scheduled ? 'on the schedule' : 'as part of'}{' '}
      <Link href={scheduled ? routes.schedule(ref) : routes.operation(parent.kind, ref)}>{parent.name}</Link>
    </>
  );
}

interface OperationViewProps {
  operation: Operation;
  /** What follows its subject in the page's description: `from east to west`. */
  where?: string;
  outcome: Outcome;
  /** The steps that it means to take. Without them, no steps are drawn. */
  plan?: readonly string[];
  facts?: Record<string, ReactNode>;
  action?: ReactNode;
  /** What the first tab shows beneath the steps. */
  children?: ReactNode;
  /** Those that follow the first. */
  tabs?: Record<string, ReactNode>;
}

/** The live page of an operation of any kind. */
export function OperationView(props: OperationViewProps): ReactNode {
  const { operation, where, outcome, plan, facts, action, children, tabs } = props;
  const { object, metadata, kind } = operation;
  const { namespace = '', name } = metadata;
  const { status } = object;
  const { noun } = KINDS[kind];
  const parent = kind === 'TestFailover' ? DRILLS : OPERATIONS;
  const router = useRouter();
  const abort = useAction('abort');
  const remove = useAction('delete');
  const whyNoAbort = useWhyNot('abort', operation);
  const whyNoDelete = useWhyNot('delete', operation);

  return (
    <>
      <PageHeader
        title={name}
        description={
          <>
            {operation.type} of <Subject {...operation.subject} />
            {where && ` ${where}`}
            <Origin operation={operation} />
          </>
        }
        parent={parent}
        action={
          operation.finished ? (
            <>
              {action}
              <ActionsMenu
                actions={[
                  {
                    title: `Delete ${noun}`,
                    isDanger: true,
                    disabledBecause: whyNoDelete,
                    onClick: remove.open,
                  },
                ]}
              />
            </>
          ) : (
            <ActionButton variant="secondary" isDanger disabledBecause={whyNoAbort} onClick={abort.open}>
              Abort
            </ActionButton>
          )
        }
      />
      <PageSection>
        <Stack hasGutter>
          <Headline outcome={outcome} message={status?.message} />
          <FactRow
            facts={{
              Status: (
                <div role="status">
                  <Status {...operation.state} detail={undefined} />
                </div>
              ),
              ...timeFact(operation),
              ...facts,
              'Requested by': (
                <span title={status?.requestedBy}>{shortUserName(status?.requestedBy ?? '–')}</span>
              ),
              Requested: <DateTime at={metadata.creationTimestamp} />,
            }}
          />
        </Stack>
      </PageSection>
      <PageTabs
        tabs={{
          Progress: (
            <Stack hasGutter>
              {plan && <OperationSteps steps={stepsOf(status, plan)} />}
              {children}
            </Stack>
          ),
          ...tabs,
          Events: <EventTable namespace={namespace} about={{ kind, name }} />,
          YAML: <YamlView objects={[object]} name={name} />,
        }}
      />
      {abort.isOpen && <AbortDialog operation={operation} onClose={abort.close} />}
      {remove.isOpen && (
        <DeleteDialog
          operation={operation}
          onClose={remove.close}
          onDeleted={() => router.replace(parent.href)}
        />
      )}
    </>
  );
}
