import { Alert, Content, ExpandableSection, Form, Grid, Stack, Title } from '@patternfly/react-core';
import { CLUSTER_IDS } from '@site-recovery/api';
import { use, type ReactNode } from 'react';
import { ZonesContext } from '../../client/zones';
import { Facts } from '../../components/facts';
import { Status } from '../../components/status';
import { YamlView } from '../../components/yaml-view';
import { EncryptionField } from '../encryption';
import { TextField } from '../text-field';
import {
  currentTest,
  detailProblems,
  hasFailures,
  manifestOf,
  namespaceOf,
  replicationProblems,
  type ZoneDraft,
} from './draft';

interface StepProps {
  draft: ZoneDraft;
  change: (changes: Partial<ZoneDraft>) => void;
}

export function StepForm({
  title,
  intro,
  children,
}: {
  title: string;
  intro: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Form onSubmit={(event) => event.preventDefault()}>
      <div>
        <Title headingLevel="h2">{title}</Title>
        <Content component="p" className="pf-v6-u-text-color-subtle">
          {intro}
        </Content>
      </div>
      {children}
    </Form>
  );
}

export function DetailsStep({
  draft,
  change,
  refusal,
}: StepProps & { refusal: string | undefined }): ReactNode {
  const problems = detailProblems(draft, use(ZonesContext));
  return (
    <StepForm
      title="Details"
      intro="A zone pairs two clusters that run VMs. This cluster decides for them, and runs none."
    >
      <TextField
        label="Name"
        isRequired
        placeholder="production"
        value={draft.name}
        problem={problems.name}
        onChange={(name) => change({ name })}
      />
      <TextField
        label="Display name"
        help="What the console calls the zone."
        value={draft.displayName}
        problem={problems.displayName}
        onChange={(displayName) => change({ displayName })}
      />
      <TextField
        label="Namespace"
        placeholder={draft.name.trim() ? namespaceOf(draft) : 'dr-production'}
        help="On the quorum cluster. It is created if it does not exist. Roles there decide who may use the zone."
        value={draft.namespace}
        problem={problems.namespace}
        onChange={(namespace) => change({ namespace })}
      />
      {refusal && <Alert isInline variant="warning" component="p" title={refusal} />}
    </StepForm>
  );
}

export function ReplicationStep({ draft, change }: StepProps): ReactNode {
  const problems = replicationProblems(draft);
  return (
    <StepForm
      title="Replication"
      intro="The sites replicate to each other directly. The defaults suit most zones."
    >
      <EncryptionField isEncrypted={draft.isEncrypted} onChange={(isEncrypted) => change({ isEncrypted })} />
      <Grid hasGutter md={6}>
        <TextField
          label="First port"
          isRequired
          help={
            draft.isEncrypted
              ? 'These TCP ports are used inside the tunnel.'
              : 'Open this range of TCP ports between the sites’ nodes.'
          }
          value={draft.firstPort}
          problem={problems.firstPort}
          onChange={(firstPort) => change({ firstPort })}
        />
        <TextField
          label="Last port"
          isRequired
          help="Each protected VM takes one port on its node."
          value={draft.lastPort}
          problem={problems.lastPort}
          onChange={(lastPort) => change({ lastPort })}
        />
      </Grid>
      <TextField
        label="Resync rate limit"
        help="The most that one disk copies per second while it catches up, such as 100Mi."
        value={draft.maxResyncRate}
        problem={problems.maxResyncRate}
        onChange={(maxResyncRate) => change({ maxResyncRate })}
      />
      <TextField
        label="Namespace labels"
        help="The zone sees only VMs in namespaces with all these labels, such as team=payments. Empty means every namespace."
        value={draft.namespaceLabels}
        problem={problems.namespaceLabels}
        onChange={(namespaceLabels) => change({ namespaceLabels })}
      />
    </StepForm>
  );
}

export function ReviewStep({ draft }: Pick<StepProps, 'draft'>): ReactNode {
  const [first, second] = CLUSTER_IDS.map((id) => {
    const report = currentTest(draft.sites[id])?.report;
    const tone = report && !hasFailures(report) ? 'good' : 'warning';
    const detail = tone === 'good' ? report?.server : 'It has not passed the connection test.';
    return <Status key={id} tone={tone} text={draft.sites[id].name} detail={detail} />;
  });
  return (
    <Stack hasGutter>
      <Title headingLevel="h2">Review</Title>
      <Facts
        isHorizontal
        horizontalTermWidthModifier={{ default: '18ch' }}
        facts={{
          Zone: draft.displayName.trim() || draft.name,
          Namespace: namespaceOf(draft),
          'First site': first,
          'Second site': second,
          Encryption: draft.isEncrypted ? 'WireGuard' : 'Opted out',
          Ports: `${draft.firstPort} to ${draft.lastPort}`,
          'VM namespaces': draft.namespaceLabels.trim() || 'All',
        }}
      />
      <Alert isInline variant="info" component="p" title="No VM is touched">
        Creating the zone installs a manager at each site, and a privileged agent on each of its workers.
      </Alert>
      <ExpandableSection toggleText="YAML">
        <YamlView objects={[manifestOf(draft)]} name={draft.name} />
      </ExpandableSection>
    </Stack>
  );
}
