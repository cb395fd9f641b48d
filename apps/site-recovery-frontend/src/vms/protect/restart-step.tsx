import { Alert, Form, Title } from '@patternfly/react-core';
import type { ReactNode } from 'react';
import { countOf, listOf } from '../../components/format';
import { RestartChoice, type RestartChoiceProps } from '../restart-choice';
import type { VmRow } from '../vm-row';
import { restarts } from './plan';

export function RestartNotice({ chosen }: { chosen: VmRow[] }): ReactNode {
  const names = chosen.filter(restarts).map(({ vm }) => vm.name);
  if (names.length === 0) {
    return (
      <Alert isInline variant="info" component="h3" title="Nothing restarts">
        Only a running VM with a persistent disk has to. One that is started meanwhile restarts once.
      </Alert>
    );
  }
  const title =
    names.length === 1 ? '1 VM restarts once' : `${countOf(names.length, 'VM')} restart, each once`;
  return (
    <Alert isInline variant="warning" component="h3" title={title}>
      <p>
        <strong>{listOf(names)}</strong>
      </p>
      <p>
        A running VM is shut down and started again on its replicated disks. It then runs as usual while they
        are copied. Only a few VMs restart at a time, and a paused one waits until it is unpaused or stopped.
      </p>
    </Alert>
  );
}

export function RestartStep({ chosen, ...choice }: RestartChoiceProps & { chosen: VmRow[] }): ReactNode {
  return (
    <Form isWidthLimited onSubmit={(event) => event.preventDefault()}>
      <Title headingLevel="h2">When is a restart allowed?</Title>
      <RestartNotice chosen={chosen} />
      <RestartChoice
        {...choice}
        now="As soon as both sites are prepared."
        later="Both sites are prepared now. A running VM stays untouched, and unprotected, until then."
      />
    </Form>
  );
}
