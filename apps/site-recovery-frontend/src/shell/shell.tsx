import {
  Banner,
  Nav,
  NavItem,
  NavList,
  Page,
  PageSidebar,
  PageSidebarBody,
  SkipToContent,
} from '@patternfly/react-core';
import { ExclamationTriangleIcon, InfoCircleIcon } from '@patternfly/react-icons';
import { usePathname } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { useLiveZones, useOutage } from '../client/live';
import { routes } from '../client/routes';
import { ZonesContext } from '../client/zones';
import { Link } from '../components/link';
import { IconText } from '../components/status';
import { Ago } from '../components/time';
import { Toasts } from '../components/toasts';
import { ConsoleMasthead } from './masthead';

const MAIN_ID = 'main-content';
const SECTIONS = [
  { title: 'Overview', href: routes.overview },
  { title: 'Zones', href: routes.zones },
  { title: 'Virtual machines', href: routes.vms },
  { title: 'Protection groups', href: routes.groups },
  { title: 'Recovery plans', href: routes.plans },
  { title: 'Hooks', href: routes.hooks },
  { title: 'Operations', href: routes.operations },
  { title: 'Drills', href: routes.drills },
  { title: 'Drill schedules', href: routes.schedules },
  { title: 'RPO', href: routes.rpo },
];

function Sidebar(): ReactNode {
  const path = usePathname();
  return (
    <PageSidebar>
      <PageSidebarBody>
        <Nav aria-label="Sections">
          <NavList>
            {SECTIONS.map(({ title, href }) => (
              <NavItem key={href} isActive={path === href || path.startsWith(`${href}/`)}>
                <Link href={href}>{title}</Link>
              </NavItem>
            ))}
          </NavList>
        </Nav>
      </PageSidebarBody>
    </PageSidebar>
  );
}

function OutageBanner({ cause }: { cause: string }): ReactNode {
  const [since] = useState(() => new Date().toISOString());
  return (
    <Banner isSticky status="warning" role="alert">
      <IconText icon={<ExclamationTriangleIcon />}>
        {cause} What you see may be out of date; it will catch up by itself.{' '}
        {/* A screen reader would announce every tick. */}
        <span aria-live="off">
          Updates stopped <Ago at={since} />.
        </span>
      </IconText>
    </Banner>
  );
}

interface ShellProps {
  userName: string;
  notice: string | undefined;
  children: ReactNode;
}

export function Shell({ userName, notice, children }: ShellProps): ReactNode {
  const zones = useLiveZones({});
  const outage = useOutage();
  return (
    <Page
      isManagedSidebar
      isContentFilled
      mainContainerId={MAIN_ID}
      skipToContent={<SkipToContent href={`#${MAIN_ID}`}>Skip to content</SkipToContent>}
      masthead={<ConsoleMasthead userName={userName} />}
      sidebar={<Sidebar />}
    >
      {outage && <OutageBanner cause={outage} />}
      {notice && (
        <Banner color="blue" role="note">
          <IconText icon={<InfoCircleIcon />}>{notice}</IconText>
        </Banner>
      )}
      <ZonesContext value={zones.items ?? []}>
        <Toasts>{children}</Toasts>
      </ZonesContext>
    </Page>
  );
}
