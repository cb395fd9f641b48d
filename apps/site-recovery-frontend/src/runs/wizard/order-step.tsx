import { Checkbox, ExpandableSection, Form, Stack, Title } from '@patternfly/react-core';
import { IGNORABLE_CHECKS } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { CheckList } from '../../components/check-list';
import { humanize } from '../../components/format';
import { Status, type Shown } from '../../components/status';
import { limitProblem } from '../../failovers/wizard/plan';
import { OrderGraph } from '../../plans/graph/order-graph';
import { DELETED } from '../../plans/plan-state';
import { TextField } from '../../zones/text-field';
import type { Member, StepProps } from './draft';

function showMember(member: Member | undefined): Shown {
  if (!member?.group) return DELETED;
  if (!member.moves) return { tone: 'off', text: 'Already there' };
  if (!member.group.status?.checks) return { tone: 'unknown', text: 'Unknown' };
  return member.failing.length > 0 ? { tone: 'bad', text: 'Not ready' } : { tone: 'good', text: 'Ready' };
}

function Waivers({ draft: { ignoreChecks }, members, onChange }: StepProps): ReactNode {
  const failing = members.flatMap((member) => member.failing.map(({ name }) => name));
  return IGNORABLE_CHECKS.filter((name) => failing.includes(name) || ignoreChecks.includes(name)).map(
    (name) => (
      <Checkbox
        key={name}
        id={`ignore-${name}`}
        label={`Ignore the failing check “${humanize(name)}” in every group`}
        description="This puts no data at risk, but a VM may not start, or may not work as it did."
        isChecked={ignoreChecks.includes(name)}
        onChange={(_event, ignore) =>
          onChange({
            ignoreChecks: ignore ? [...ignoreChecks, name] : ignoreChecks.filter((other) => other !== name),
          })
        }
      />
    ),
  );
}

function Limits({ draft, onChange }: StepProps): ReactNode {
  const field = (key: 'drainLimit' | 'bootLimit', label: string): ReactNode => (
    <TextField
      label={label}
      placeholder="The zone’s default"
      value={draft[key]}
      problem={limitProblem(draft[key])}
      onChange={(text) => onChange({ [key]: text.trim() })}
    />
  );
  return (
    <ExpandableSection toggleText="Time limits">
      <Form isWidthLimited onSubmit={(event) => event.preventDefault()}>
        {draft.type === 'planned' && field('drainLimit', 'Seconds for each group’s VMs to stop')}
        {field('bootLimit', 'Seconds for each boot batch to be up')}
      </Form>
    </ExpandableSection>
  );
}

export function OrderStep(props: StepProps): ReactNode {
  const { draft, members } = props;
  if (members.length === 0) return <Status tone="warning" text="There is no group to run." />;
  const troubled = members.filter(({ failing }) => failing.length > 0);
  const unfit = members.some((member) => member.moves && showMember(member).tone !== 'good');
  return (
    <Stack hasGutter>
      <OrderGraph
        groups={members}
        stateOf={(name) => showMember(members.find((member) => member.name === name))}
      />
      {!unfit && <Status tone="good" text="No check stands in the way." />}
      {draft.type !== 'drill' && <Waivers {...props} />}
      {troubled.map(({ name, failing }) => (
        <div key={name}>
          <Title headingLevel="h2" size="md" className="pf-v6-u-mb-sm">
            {name}
          </Title>
          <CheckList checks={failing} />
        </div>
      ))}
      {draft.type !== 'drill' && <Limits {...props} />}
    </Stack>
  );
}
