import {
  Alert,
  CodeBlock,
  CodeBlockCode,
  Divider,
  Grid,
  GridItem,
  PageSection,
  Stack,
} from '@patternfly/react-core';
import type { Hook } from '@site-recovery/api';
import { Fragment, type ReactNode } from 'react';
import { useLiveDrills, useLiveFailovers, useLiveHooks } from '../client/live';
import { routes } from '../client/routes';
import { ActionButton } from '../components/action-button';
import { ActionsMenu } from '../components/actions-menu';
import { DeleteEntityDialog, useEntityActions, useSuspension } from '../components/entity/entity-actions';
import { FactRow, Facts } from '../components/facts';
import { shortUserName } from '../components/format';
import { Link } from '../components/link';
import { ObjectPage } from '../components/object-page';
import { PageHeader } from '../components/page-header';
import { NoSectionData } from '../components/page-states';
import { PageTabs } from '../components/page-tabs';
import { SectionCard } from '../components/section-card';
import { Detail, Status } from '../components/status';
import { DateTime } from '../components/time';
import { YamlView } from '../components/yaml-view';
import { scriptOf } from './form/draft';
import { HookRun } from './hook-results';
import { HOOK, occasionsOf, ON_FAILURE, pointTitle, showHook, SITES } from './hook-state';

const MOST_RESULTS = 10;

function RecentResults({ hook: { metadata, spec } }: { hook: Hook }): ReactNode {
  const scope = { namespace: metadata.namespace, group: spec.protectionGroupRef.name };
  const [failovers, drills] = [useLiveFailovers(scope), useLiveDrills(scope)];
  if (!failovers.items || !drills.items)
    return <NoSectionData problem={failovers.problem ?? drills.problem} />;
  const runs = [...failovers.items, ...drills.items]
    .flatMap(
      (operation) =>
        operation.status?.hooks
          ?.filter(({ name }) => name === metadata.name)
          .map((result) => ({ operation, result })) ?? [],
    )
    .map((run) => ({ ...run, at: run.result.startedAt ?? run.operation.metadata.creationTimestamp }))
    .sort((a, b) => Date.parse(b.at ?? '') - Date.parse(a.at ?? ''))
    .slice(0, MOST_RESULTS);
  if (runs.length === 0) return 'No failover or drill in the history has run it.';
  return (
    <Stack hasGutter>
      {runs.map(({ operation, result, at }, index) => (
        <Fragment key={`${operation.metadata.uid ?? ''} ${result.bootBatch ?? ''}`}>
          {index > 0 && <Divider />}
          <HookRun
            namespace={metadata.namespace}
            result={result}
            heading={
              <>
                <Link href={routes.operation(operation.kind, operation.metadata)}>
                  {operation.metadata.name}
                </Link>
                <Detail>
                  <DateTime at={at} />
                </Detail>
              </>
            }
          />
        </Fragment>
      ))}
    </Stack>
  );
}

function Job({ hook: { spec } }: { hook: Hook }): ReactNode {
  const { image, command = [], args = [], env = [], serviceAccountName } = spec.job;
  const words = [...command, ...args].map((word) =>
    /^[\w./:=@-]+$/.test(word) ? word : JSON.stringify(word),
  );
  const text = scriptOf(spec.job) ?? words.join(' ');
  return (
    <Facts
      facts={{
        Image: <span className="pf-v6-u-text-break-word">{image}</span>,
        [command.length > 0 || !text ? 'Command' : 'Arguments']: text ? (
          <CodeBlock>
            <CodeBlockCode>{text}</CodeBlockCode>
          </CodeBlock>
        ) : (
          'The image’s entry point'
        ),
        ...(env.length > 0 && { Variables: env.map(({ name }) => name).join(', ') }),
        Namespace: spec.namespace,
        ...(serviceAccountName && { 'Service account': serviceAccountName }),
      }}
    />
  );
}

function HookDetails({ hook }: { hook: Hook }): ReactNode {
  const { metadata, spec, status } = hook;
  const group = { ...metadata, name: spec.protectionGroupRef.name };
  const [edit, remove] = useEntityActions(HOOK, [hook])(hook);
  const suspension = useSuspension(HOOK, [hook])(hook);
  const { detail, ...state } = showHook(hook);
  return (
    <>
      <PageHeader
        title={metadata.name}
        description={
          <>
            {occasionsOf(spec)} of <Link href={routes.group(group)}>{group.name}</Link>:{' '}
            {pointTitle(spec).toLowerCase()}
          </>
        }
        parent={HOOK.list}
        action={
          <>
            <ActionButton variant="secondary" disabledBecause={edit.disabledBecause} onClick={edit.onClick}>
              {edit.title}
            </ActionButton>
            <ActionsMenu actions={[suspension, remove]} />
          </>
        }
      />
      <PageSection>
        {detail && (
          <Alert
            isInline
            variant="warning"
            component="h2"
            className="pf-v6-u-mb-md"
            title={
              state.tone === 'bad'
                ? 'This hook could not run now'
                : 'It is not known whether this hook could run'
            }
          >
            {detail}
          </Alert>
        )}
        <FactRow
          facts={{
            Status: <Status {...state} />,
            Where: SITES[spec.site],
            'Time limit': spec.timeout,
            'If it fails': ON_FAILURE[spec.onFailure],
            'Runs with the rights of': (
              <span title={status?.author}>{shortUserName(status?.author ?? '–')}</span>
            ),
          }}
        />
      </PageSection>
      <PageTabs
        tabs={{
          Details: (
            <Grid hasGutter>
              <GridItem xl={5}>
                <SectionCard title="Job">
                  <Job hook={hook} />
                </SectionCard>
              </GridItem>
              <GridItem xl={7}>
                <SectionCard title="Recent results">
                  <RecentResults hook={hook} />
                </SectionCard>
              </GridItem>
            </Grid>
          ),
          YAML: <YamlView objects={[hook]} name={metadata.name} />,
        }}
      />
      <DeleteEntityDialog entity={HOOK} object={hook} />
    </>
  );
}

export function HookPage(): ReactNode {
  return (
    <ObjectPage noun={HOOK.title} useLive={useLiveHooks}>
      {(hook) => <HookDetails hook={hook} />}
    </ObjectPage>
  );
}
