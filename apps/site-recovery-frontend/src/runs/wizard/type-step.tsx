import { Alert, Form } from '@patternfly/react-core';
import { CLUSTER_IDS, otherCluster, type ClusterId, type PlanRunType } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { RadioField, SelectField } from '../../components/form/select-field';
import { countOf, listOf } from '../../components/format';
import { CLEANUP_POLICIES, TIME_LIMITS } from '../../drills/drill-options';
import type { Offer, StepProps } from './draft';

/** No plan can have this name. */
const NO_PLAN = '_none';

function SourceField({ offers, draft, onChange }: StepProps & { offers: Offer[] }): ReactNode {
  const describe = ({ plan, leavesOut, fits }: Offer): string => {
    if (leavesOut.length > 0) return `Leaves out ${listOf(leavesOut)}.`;
    if (!fits) return 'It lists a group that has been deleted, which holds back those that depend on it.';
    return `Brings every group of the site up in order. ${plan.spec.description ?? ''}`;
  };
  return (
    <RadioField
      label="What to recover"
      value={draft.source.planRef?.name ?? NO_PLAN}
      options={[
        ...offers.map((offer) => ({
          value: offer.plan.metadata.name,
          label: `The plan ${offer.plan.metadata.name}`,
          description: describe(offer),
        })),
        {
          value: NO_PLAN,
          label: 'Every group of the site, with no plan',
          description: 'All start at once. Each keeps its own boot order.',
        },
      ]}
      onChange={(name) =>
        onChange({
          source: name === NO_PLAN ? { allGroups: true } : { planRef: { name } },
          accepted: new Map(),
        })
      }
    />
  );
}

interface TypeStepProps extends StepProps {
  recommended: PlanRunType;
  lost: ClusterId[];
  /** Given when a site is being recovered, which settles the target. */
  offers: Offer[] | undefined;
}

export function TypeStep({ recommended, lost, offers, ...step }: TypeStepProps): ReactNode {
  const { draft, members, sites, onChange } = step;
  const source = sites[otherCluster(draft.targetCluster)];
  const target = sites[draft.targetCluster];
  const option = (
    value: PlanRunType,
    label: string,
    description: string,
  ): { value: PlanRunType; label: string; description: string; isRecommended: boolean } => ({
    value,
    label,
    description,
    isRecommended: value === recommended && draft.type !== 'drill',
  });
  const hereNow = (id: ClusterId): string | undefined => {
    const count = members.filter(({ group }) => group?.status?.activeCluster === id).length;
    return count > 0 && !draft.source.allGroups
      ? `Has ${count} of the ${countOf(members.length, 'group')} now.`
      : undefined;
  };
  return (
    <Form onSubmit={(event) => event.preventDefault()}>
      {recommended === 'unplanned' && (
        <Alert isInline variant="warning" component="h2" title={`${source} cannot be reached`} />
      )}
      {lost.includes(draft.targetCluster) && (
        <Alert isInline variant="danger" component="h2" title={`${target} cannot be reached`}>
          Nothing can start there until it is back.
        </Alert>
      )}
      {offers && <SourceField {...step} offers={offers} />}
      <RadioField
        label="Type of run"
        value={draft.type}
        options={[
          option(
            'planned',
            'Planned',
            `Shuts the groups down at ${source} in reverse order, then starts them at ${target}. No data is lost. Both sites must be reachable.`,
          ),
          option(
            'unplanned',
            'Unplanned',
            `Starts the groups at ${target} without waiting for ${source}. A group that could lose writes is refused, unless you accept that for it in the last step.`,
          ),
          option(
            'drill',
            'Drill',
            `Boots copies of all the groups in one isolated namespace at ${target}. Production runs on.`,
          ),
        ]}
        onChange={(type) => onChange({ type, accepted: new Map() })}
      />
      {!offers && (
        <RadioField
          label="Target site"
          value={draft.targetCluster}
          options={CLUSTER_IDS.map((value) => ({ value, label: sites[value], description: hereNow(value) }))}
          onChange={(targetCluster) => onChange({ targetCluster, accepted: new Map() })}
        />
      )}
      {draft.type === 'drill' && (
        <>
          <RadioField
            label="When it has a result"
            value={draft.cleanupPolicy}
            options={CLEANUP_POLICIES}
            onChange={(cleanupPolicy) => onChange({ cleanupPolicy })}
          />
          <SelectField
            label="Time limit for each group"
            value={draft.timeout}
            options={TIME_LIMITS}
            onChange={(timeout) => onChange({ timeout })}
          />
        </>
      )}
    </Form>
  );
}
