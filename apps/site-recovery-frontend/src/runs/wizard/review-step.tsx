import {
  Alert,
  Checkbox,
  ExpandableSection,
  Form,
  FormGroup,
  Stack,
  TextInput,
} from '@patternfly/react-core';
import { otherCluster } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { Facts } from '../../components/facts';
import { countOf, humanize, listOf } from '../../components/format';
import { YamlView } from '../../components/yaml-view';
import { RUN_TYPES } from '../run-operation';
import { MissingWrites, StakesAlert } from './data-step';
import { heldBackBy, isBehind, manifestOf, type Member, type StepProps } from './draft';

interface ReviewStepProps extends StepProps {
  namespace: string;
  /** The groups that an earlier run refused, since they could have lost writes. */
  refusedBefore: string[];
  /** Protected VMs at the source that no group of this run lists. */
  leftOut: string[];
}

function Acceptance({
  member,
  draft,
  refusedBefore,
  onChange,
}: ReviewStepProps & { member: Member }): ReactNode {
  const { name } = member;
  const typed = draft.accepted.get(name);
  const set = (text: string | undefined): void => {
    const accepted = new Map(draft.accepted);
    if (text === undefined) accepted.delete(name);
    else accepted.set(name, text);
    onChange({ accepted });
  };
  const unexplained =
    refusedBefore.includes(name) && 'The last run refused it, since its copy could lack writes.';
  return (
    <Checkbox
      id={`accept-${name}`}
      label={`Accept data loss for ${name}`}
      description={isBehind(member) ? <MissingWrites member={member} /> : unexplained}
      isChecked={typed !== undefined}
      onChange={(_event, accept) => set(accept ? '' : undefined)}
      body={
        typed !== undefined && (
          <FormGroup fieldId={`typed-${name}`} label={`Type ${name} to confirm`}>
            <TextInput
              id={`typed-${name}`}
              autoFocus
              autoComplete="off"
              spellCheck={false}
              value={typed}
              onChange={(_event, text) => set(text)}
            />
          </FormGroup>
        )
      }
    />
  );
}

/** Each group is ticked and named by itself. There is no way to accept for all. */
function DataLoss(props: ReviewStepProps): ReactNode {
  const { draft, members, refusedBefore } = props;
  const needs = (member: Member): boolean =>
    member.moves && (isBehind(member) || refusedBefore.includes(member.name));
  const others = members.filter((member) => member.group && !needs(member));
  const refused = members
    .filter((member) => isBehind(member) && !draft.accepted.has(member.name))
    .map(({ name }) => name);
  const heldBack = heldBackBy(refused, members);
  const acceptance = (member: Member): ReactNode => (
    <Acceptance key={member.name} {...props} member={member} />
  );
  return (
    <>
      {members.filter(needs).map(acceptance)}
      {refused.length > 0 && (
        <Alert
          isInline
          isPlain
          variant="warning"
          component="h2"
          title={`As it stands, ${listOf(refused)} will be refused${heldBack.length > 0 ? `, which holds back ${listOf(heldBack)}` : ''}`}
        >
          Any other group is recovered. You can run again for what is left.
        </Alert>
      )}
      {others.length > 0 && (
        <ExpandableSection toggleText="Accept data loss for a group that does not need it now">
          <Stack hasGutter>{others.map(acceptance)}</Stack>
        </ExpandableSection>
      )}
    </>
  );
}

const DOWNTIME = {
  planned: 'Each running VM is down from its shutdown until its turn to start has come.',
  unplanned: 'A VM that still runs at the source is cut off from its disks.',
  drill: 'None. A group’s writes pause for a moment while its snapshots are taken.',
};

export function ReviewStep(props: ReviewStepProps): ReactNode {
  const { namespace, draft, members, sites, leftOut } = props;
  const { type, targetCluster, ignoreChecks } = draft;
  const [source, target] = [sites[otherCluster(targetCluster)], sites[targetCluster]];
  const moving = members.filter(({ moves }) => moves);
  const staying = members.filter(({ moves }) => !moves).map(({ name }) => name);
  const vms = moving.flatMap(({ stakes }) => stakes).length;
  const accepted = members.filter(({ name }) => draft.accepted.has(name)).map(({ name }) => name);
  // The alert on the data says what this check would.
  const failing = members.filter((member) =>
    member.failing.some(({ name }) => type !== 'unplanned' || name !== 'CopiesPaired'),
  );
  return (
    <Form onSubmit={(event) => event.preventDefault()}>
      <Facts
        isHorizontal
        isCompact
        horizontalTermWidthModifier={{ default: '16ch' }}
        facts={{
          Run: `${RUN_TYPES[type]} ${type === 'drill' ? `at ${target}` : `from ${source} to ${target}`}`,
          Plan: draft.source.planRef?.name ?? 'None',
          Groups: `${listOf(moving.map(({ name }) => name)) || 'None'} (${countOf(vms, 'VM')})`,
          ...(staying.length > 0 && { 'Already there': listOf(staying) }),
          Downtime: DOWNTIME[type],
          ...(type !== 'drill' &&
            ignoreChecks.length > 0 && { 'Ignored checks': ignoreChecks.map(humanize).join(', ') }),
          ...(type === 'unplanned' && {
            'Data loss':
              accepted.length > 0 ? `Accepted for ${listOf(accepted, Infinity)}` : 'Accepted for no group',
          }),
        }}
      />
      {type !== 'drill' && <StakesAlert {...props} />}
      {type === 'unplanned' && <DataLoss {...props} />}
      {failing.length > 0 && (
        <Alert
          isInline
          component="h2"
          variant={type === 'planned' ? 'danger' : 'warning'}
          title={`Checks fail in ${listOf(failing.map(({ name }) => name))}`}
        >
          {type === 'planned'
            ? 'They must pass first.'
            : 'A group that fails holds back those that depend on it.'}{' '}
          See Order and checks.
        </Alert>
      )}
      {leftOut.length > 0 && (
        <Alert
          isInline
          component="h2"
          variant="warning"
          title={`${countOf(leftOut.length, 'protected VM')} of ${source} will be left out`}
        >
          No group of this run lists {listOf(leftOut)}.
        </Alert>
      )}
      <ExpandableSection toggleText="The request as YAML">
        <YamlView
          objects={[manifestOf(namespace, draft, members)]}
          name={`${draft.source.planRef?.name ?? 'site'}-run`}
        />
      </ExpandableSection>
    </Form>
  );
}
