import { Gallery, List, ListItem } from '@patternfly/react-core';
import { parentOf, type ProtectionGroup } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useLiveRpoEvents, type Live } from '../client/live';
import { routes, withParams } from '../client/routes';
import { keyOf } from '../client/watch-events';
import { humanize } from '../components/format';
import { Link } from '../components/link';
import { NoSectionData } from '../components/page-states';
import { SectionCard } from '../components/section-card';
import { Status, type Shown } from '../components/status';
import { Ago } from '../components/time';
import type { Operation } from '../operations/operation';
import { protectionState, type Standing } from '../vms/protection-state';
import type { VmRow } from '../vms/vm-row';

const MOST_LINES = 4;

const STANDINGS: [Standing, Shown['tone']][] = [
  ['Needs attention', 'warning'],
  ['In progress', 'busy'],
  ['Not protected', 'absent'],
  ['Cannot be protected', 'barred'],
];

interface Line extends Shown {
  key?: string;
  href: string;
  detail?: ReactNode;
}

interface SummaryProps {
  title: string;
  href: string;
  figure: number;
  caption: string;
  lines: Line[];
}

function Summary({ title, href, figure, caption, lines }: SummaryProps): ReactNode {
  return (
    <SectionCard isFullHeight title={title}>
      <p className="pf-v6-u-mb-sm">
        <span className="pf-v6-u-font-size-3xl pf-v6-u-font-family-heading">{figure}</span>{' '}
        <Link href={href} aria-label={`${figure} ${caption}`}>
          {caption}
        </Link>
      </p>
      <List isPlain>
        {lines.slice(0, MOST_LINES).map(({ key, href: target, text, ...status }) => (
          <ListItem key={key ?? text}>
            <Status {...status} text={<Link href={target}>{text}</Link>} />
          </ListItem>
        ))}
      </List>
    </SectionCard>
  );
}

function Vms({ vms }: { vms: VmRow[] }): ReactNode {
  const standings = vms.map((vm) => protectionState(vm).standing);
  const count = (standing: Standing): number => standings.filter((other) => other === standing).length;
  return (
    <Summary
      title="Virtual machines"
      href={routes.vms}
      figure={count('Protected')}
      caption={`of ${vms.length} protected`}
      lines={STANDINGS.filter(([standing]) => count(standing) > 0).map(([standing, tone]) => ({
        tone,
        text: `${standing}: ${count(standing)}`,
        href: withParams(routes.vms, { protection: standing }),
      }))}
    />
  );
}

function OpenEvents(): ReactNode {
  const { items, problem } = useLiveRpoEvents({ open: true });
  if (!items)
    return (
      <SectionCard title="RPO events">
        <NoSectionData problem={problem} />
      </SectionCard>
    );
  const href = withParams(routes.rpo, { status: 'Open' });
  return (
    <Summary
      title="RPO events"
      href={items.length > 0 ? href : routes.rpo}
      figure={items.length}
      caption="open"
      lines={items.map((event) => ({
        key: keyOf(event),
        href,
        tone: 'warning',
        text: event.spec.protectionGroupRef?.name ?? 'VMs in no group',
        detail: (
          <>
            {humanize(event.spec.violationReason)}, <Ago at={event.spec.startedAt} />
          </>
        ),
      }))}
    />
  );
}

function Running({ operations }: { operations: Live<Operation> }): ReactNode {
  if (!operations.items)
    return (
      <SectionCard title="Operations">
        <NoSectionData problem={operations.problem} />
      </SectionCard>
    );
  // What a listed operation has started is part of it.
  const listed = new Set(operations.items.map(({ metadata }) => metadata.uid));
  const items = operations.items.filter((operation) => !listed.has(parentOf(operation)?.uid));
  // A drill that has its result stays unfinished for as long as its copies are kept.
  const lines = items.map(({ href, subject, activity, state, finished }): Line => ({
    key: href,
    href,
    tone: finished ? 'waiting' : 'busy',
    text: subject.name,
    detail: finished ? `${activity}: not cleaned up` : `${activity}: ${state.text.toLowerCase()}`,
  }));
  return (
    <Summary
      title="Operations"
      href={routes.operations}
      figure={items.filter(({ finished }) => !finished).length}
      caption="running"
      lines={lines}
    />
  );
}

interface SummaryCardsProps {
  vms: VmRow[];
  groups: ProtectionGroup[];
  unready: ProtectionGroup[];
  operations: Live<Operation>;
}

export function SummaryCards({ vms, groups, unready, operations }: SummaryCardsProps): ReactNode {
  return (
    <Gallery hasGutter minWidths={{ default: '100%', sm: '40%', xl: '20%' }}>
      <Vms vms={vms} />
      <Summary
        title="Protection groups"
        href={routes.groups}
        figure={groups.length - unready.length}
        caption={`of ${groups.length} ready`}
        lines={unready.map((group) => ({
          key: keyOf(group),
          tone: 'bad',
          text: group.metadata.name,
          href: routes.group(group.metadata),
        }))}
      />
      <OpenEvents />
      <Running operations={operations} />
    </Gallery>
  );
}
