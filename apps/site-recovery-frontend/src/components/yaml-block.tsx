import {
  Button,
  ClipboardCopyButton,
  CodeBlock,
  CodeBlockAction,
  CodeBlockCode,
} from '@patternfly/react-core';
import { DownloadIcon } from '@patternfly/react-icons';
import { useId, useState, type ReactNode } from 'react';
import { stringify } from 'yaml';
import { download } from './download';

const FIRST_KEYS = ['apiVersion', 'kind', 'metadata', 'spec'];

function toYaml(object: object): string {
  const ordered = { ...Object.fromEntries(FIRST_KEYS.map((key) => [key, undefined])), ...object };
  // Kubernetes reads YAML 1.1, where a bare `no` or `on` is not text.
  return stringify(ordered, (key, value: unknown) => (key === 'managedFields' ? undefined : value), {
    version: '1.1',
    aliasDuplicateObjects: false,
    lineWidth: 0,
  });
}

export function YamlBlock({ objects, name }: { objects: object[]; name: string }): ReactNode {
  const id = useId();
  const [copied, setCopied] = useState(false);
  const text = objects.map(toYaml).join('---\n');
  const actions = (
    <>
      {/* Only a secure page has a clipboard. */}
      {isSecureContext && (
        <CodeBlockAction>
          <ClipboardCopyButton
            id={id}
            variant="plain"
            aria-label="Copy the YAML"
            onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(true))}
            onTooltipHidden={() => setCopied(false)}
          >
            {copied ? 'Copied' : 'Copy'}
          </ClipboardCopyButton>
        </CodeBlockAction>
      )}
      <CodeBlockAction>
        <Button
          variant="plain"
          aria-label="Download the YAML"
          icon={<DownloadIcon />}
          onClick={() => download(`${name}.yaml`, 'application/yaml', text)}
        />
      </CodeBlockAction>
    </>
  );
  return (
    <CodeBlock role="group" aria-label="YAML" actions={actions}>
      <CodeBlockCode>{text}</CodeBlockCode>
    </CodeBlock>
  );
}
