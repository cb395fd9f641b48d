import { FileUpload, FormGroup, FormSelect, FormSelectOption } from '@patternfly/react-core';
import { MAX_KUBECONFIG_BYTES } from '@site-recovery/kube/user-yaml';
import { useId, useMemo, useState, type ReactNode } from 'react';
import { formatBytes } from '../components/format';
import { choiceOf, contextsOf, type KubeconfigChoice } from './kubeconfig';
import { FieldHelp } from './text-field';

const TOO_LARGE = `Give one file of at most ${formatBytes(MAX_KUBECONFIG_BYTES)}.`;

interface KubeconfigFieldProps {
  value: KubeconfigChoice;
  onChange: (choice: KubeconfigChoice) => void;
}

export function KubeconfigField({ value, onChange }: KubeconfigFieldProps): ReactNode {
  const id = useId();
  const [filename, setFilename] = useState('');
  const [problem, setProblem] = useState<string>();
  const contexts = useMemo(() => contextsOf(value.kubeconfig), [value.kubeconfig]);
  const setText = (text: string): void => {
    setProblem(undefined);
    onChange(choiceOf(text));
  };
  return (
    <>
      <FormGroup label="Kubeconfig" fieldId={id} isRequired>
        <FileUpload
          id={id}
          type="text"
          aria-label="Kubeconfig"
          // Some browsers send what they spell-check to a server.
          spellCheck={false}
          allowEditingUploadedText
          value={value.kubeconfig}
          filename={filename}
          filenamePlaceholder="Drag a file here, or paste below"
          browseButtonText="Upload"
          validated={problem ? 'error' : 'default'}
          dropzoneProps={{ maxSize: MAX_KUBECONFIG_BYTES, onDropRejected: () => setProblem(TOO_LARGE) }}
          onReadStarted={(_event, file) => setFilename(file.name)}
          onDataChange={(_event, text) => setText(text)}
          onTextChange={(_event, text) => setText(text)}
          onClearClick={() => {
            setFilename('');
            setText('');
          }}
        />
        <FieldHelp
          problem={problem}
          help="Of an account that may administer the cluster, with a token or certificate that lasts. It is stored in a Secret, and never shown again."
        />
      </FormGroup>
      {contexts.length > 1 && (
        <FormGroup label="Context" fieldId={`${id}-context`}>
          <FormSelect
            id={`${id}-context`}
            value={value.context}
            onChange={(_event, context) => onChange({ ...value, context })}
          >
            {contexts.map((name) => (
              <FormSelectOption key={name} value={name} label={name} />
            ))}
          </FormSelect>
          <FieldHelp help="Only this context’s cluster and credentials are stored." />
        </FormGroup>
      )}
    </>
  );
}
