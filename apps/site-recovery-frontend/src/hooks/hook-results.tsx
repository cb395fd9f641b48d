import {
  CodeBlock,
  CodeBlockCode,
  Divider,
  ExpandableSection,
  Flex,
  FlexItem,
  Stack,
} from '@patternfly/react-core';
import type { HookResult } from '@site-recovery/api';
import { Fragment, useState, type ReactNode } from 'react';
import { routes } from '../client/routes';
import { useZoneNames } from '../client/zones';
import { formatDuration, secondsBetween, withLocalTimes } from '../components/format';
import { Link } from '../components/link';
import { SectionCard } from '../components/section-card';
import { Detail, Status, type Shown } from '../components/status';
import { Elapsed } from '../components/time';
import { pointTitle } from './hook-state';

const STATES: Record<HookResult['state'], Shown> = {
  Pending: { tone: 'waiting', text: 'Waiting' },
  Running: { tone: 'busy', text: 'Running' },
  Succeeded: { tone: 'good', text: 'Succeeded' },
  Failed: { tone: 'bad', text: 'Failed' },
  Skipped: { tone: 'absent', text: 'Skipped' },
  Cancelled: { tone: 'undone', text: 'Cancelled' },
};

function HookState({ result }: { result: HookResult }): ReactNode {
  const { state, onFailure, startedAt, completedAt, message = '' } = result;
  const { tone, text } = STATES[state];
  const tolerated = state === 'Failed' && onFailure === 'Continue';
  const took =
    startedAt &&
    completedAt &&
    state !== 'Skipped' &&
    ` after ${formatDuration(secondsBetween(startedAt, completedAt))}`;
  return (
    <Status
      tone={tolerated ? 'warning' : tone}
      text={
        <>
          {text}
          {state === 'Running' && startedAt ? (
            <>
              {' '}
              for <Elapsed since={startedAt} />
            </>
          ) : (
            took
          )}
          {tolerated && '; the operation went on'}
        </>
      }
      detail={state !== 'Succeeded' && withLocalTimes(message)}
    />
  );
}

/** A failed hook's log is open until it is closed, and any other's closed until it is opened. */
function Log({ result: { state, log = [] } }: { result: HookResult }): ReactNode {
  const [chosen, choose] = useState<boolean>();
  if (log.length === 0) return null;
  return (
    <ExpandableSection
      toggleText="Last lines of its log"
      isExpanded={chosen ?? state === 'Failed'}
      onToggle={(_event, open) => choose(open)}
    >
      <CodeBlock>
        <CodeBlockCode>{log.join('\n')}</CodeBlockCode>
      </CodeBlock>
    </ExpandableSection>
  );
}

/** One run of a hook. `heading` says which hook, or on a hook's own page, which operation. */
export function HookRun({
  namespace,
  result,
  heading,
}: {
  namespace: string | undefined;
  result: HookResult & { group?: string };
  heading: ReactNode;
}): ReactNode {
  const { siteName } = useZoneNames();
  const { group, cluster } = result;
  return (
    <div role="group" aria-label={`Hook ${result.name}`}>
      <Flex alignItems={{ default: 'alignItemsFlexStart' }}>
        <FlexItem flex={{ default: 'flex_2' }}>
          {heading}
          <Detail>
            {pointTitle(result)}
            {group && `, for ${group}`}, at{' '}
            {cluster === 'quorum' ? 'the quorum cluster' : siteName(namespace, cluster)}
          </Detail>
        </FlexItem>
        <FlexItem flex={{ default: 'flex_3' }}>
          <HookState result={result} />
        </FlexItem>
      </Flex>
      <Log result={result} />
    </div>
  );
}

/** The hooks of an operation, in the order that they run. With none, nothing. */
export function HookResults({
  namespace,
  results = [],
}: {
  namespace: string | undefined;
  results: (HookResult & { group?: string })[] | undefined;
}): ReactNode {
  if (results.length === 0) return null;
  return (
    <SectionCard title="Hooks">
      <Stack hasGutter>
        {results.map((result, index) => (
          <Fragment key={`${result.name} ${result.bootBatch ?? ''}`}>
            {index > 0 && <Divider />}
            <HookRun
              namespace={namespace}
              result={result}
              heading={<Link href={routes.hook({ namespace, name: result.name })}>{result.name}</Link>}
            />
          </Fragment>
        ))}
      </Stack>
    </SectionCard>
  );
}
