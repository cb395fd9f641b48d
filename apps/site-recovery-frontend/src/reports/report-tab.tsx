import { Button, Flex, Stack } from '@patternfly/react-core';
import { DownloadIcon, ExternalLinkAltIcon, PrintIcon } from '@patternfly/react-icons';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { withParams, type Params } from '../client/routes';
import { ActionButton } from '../components/action-button';
import type { Operation } from '../operations/operation';

/** The very page that is downloaded, in a frame as tall as it is. It has a policy of its own, and no script. */
function Report({ operation: { kind, metadata } }: { operation: Operation }): ReactNode {
  const { namespace, name } = metadata;
  const address = (params: Params = {}): string =>
    withParams('/api/report', { kind, namespace, name, ...params });
  const frame = useRef<HTMLIFrameElement>(null);
  const [page, setPage] = useState<HTMLElement>();
  const [height, setHeight] = useState(480);
  useEffect(() => {
    if (!page) return undefined;
    const observer = new ResizeObserver(() => setHeight(page.offsetHeight));
    observer.observe(page);
    return () => observer.disconnect();
  }, [page]);

  const download = (format: string): ReactNode => (
    <Button
      component="a"
      variant="secondary"
      icon={<DownloadIcon />}
      href={address({ format, download: 'true' })}
      download
    >
      Download {format.toUpperCase()}
    </Button>
  );
  return (
    <Stack hasGutter>
      <Flex gap={{ default: 'gapSm' }}>
        <ActionButton
          variant="secondary"
          icon={<PrintIcon />}
          disabledBecause={page ? undefined : 'The report is on its way.'}
          onClick={() => frame.current?.contentWindow?.print()}
        >
          Print
        </ActionButton>
        {download('html')}
        {download('json')}
        <Button
          component="a"
          variant="link"
          icon={<ExternalLinkAltIcon />}
          iconPosition="end"
          href={address()}
          target="_blank"
        >
          Open by itself
        </Button>
      </Flex>
      <iframe
        ref={frame}
        title={`Report of ${name}`}
        src={address()}
        onLoad={({ currentTarget }) => setPage(currentTarget.contentDocument?.documentElement)}
        style={{
          width: '100%',
          height,
          boxSizing: 'content-box',
          colorScheme: 'light',
          background: 'Canvas',
          border: 0,
          outline: '1px solid var(--pf-t--global--border--color--default)',
          borderRadius: 'var(--pf-t--global--border--radius--small)',
        }}
      />
    </Stack>
  );
}

/** The tab of a failover, a drill or a run that has finished. */
export function reportTab(operation: Operation): Record<string, ReactNode> {
  return operation.finished ? { Report: <Report operation={operation} /> } : {};
}
