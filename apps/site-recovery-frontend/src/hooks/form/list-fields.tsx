import { Button, Flex, FlexItem, FormGroup, TextArea, TextInput } from '@patternfly/react-core';
import { MinusCircleIcon, PlusCircleIcon } from '@patternfly/react-icons';
import { useId, type ReactNode } from 'react';
import { FieldHelp } from '../../zones/text-field';
import type { Variable } from './draft';

interface ListFieldProps<T> {
  label: string;
  /** What one item is called: `word`. */
  noun: string;
  help: string;
  problem?: string | undefined;
  items: T[];
  /** The buttons that add one, by their text. */
  additions: Record<string, T>;
  onChange: (items: T[]) => void;
  children: (item: T, name: string, change: (item: T) => void) => ReactNode;
}

function ListField<T>({
  label,
  noun,
  help,
  problem,
  items,
  additions,
  onChange,
  children,
}: ListFieldProps<T>): ReactNode {
  return (
    <FormGroup role="group" label={label} fieldId={useId()}>
      {items.map((item, index) => (
        <Flex
          key={index}
          flexWrap={{ default: 'nowrap' }}
          gap={{ default: 'gapSm' }}
          className="pf-v6-u-mb-sm"
        >
          {children(item, `${noun} ${index + 1}`, (changed) => onChange(items.with(index, changed)))}
          <Button
            variant="plain"
            aria-label={`Remove ${noun} ${index + 1}`}
            icon={<MinusCircleIcon />}
            onClick={() => onChange(items.toSpliced(index, 1))}
          />
        </Flex>
      ))}
      <Flex>
        {Object.entries(additions).map(([text, item]) => (
          <FlexItem key={text}>
            <Button
              variant="link"
              isInline
              icon={<PlusCircleIcon />}
              onClick={() => onChange([...items, item])}
            >
              {text}
            </Button>
          </FlexItem>
        ))}
      </Flex>
      <FieldHelp help={help} problem={problem} />
    </FormGroup>
  );
}

/** A command line, word by word, so that nothing needs quoting. */
export function WordsField(
  props: Pick<ListFieldProps<string>, 'label' | 'noun' | 'help' | 'items' | 'onChange'>,
): ReactNode {
  return (
    <ListField {...props} additions={{ [`Add ${props.noun}`]: '' }}>
      {(word, name, change) => (
        <TextArea
          aria-label={name}
          rows={Math.min(word.split('\n').length, 8)}
          resizeOrientation="none"
          spellCheck={false}
          className="pf-v6-u-font-family-monospace"
          value={word}
          onChange={(_event, text) => change(text)}
        />
      )}
    </ListField>
  );
}

export function VariablesField(
  props: Pick<ListFieldProps<Variable>, 'items' | 'problem' | 'onChange'>,
): ReactNode {
  return (
    <ListField<Variable>
      {...props}
      label="Variables"
      noun="variable"
      help="Every viewer of the zone can read a value, so take a password from a Secret. The operation’s facts come by themselves, as SR_GROUP and others."
      additions={{
        'Add a value': { name: '', value: '' },
        'Add one from a Secret': { name: '', value: '', secret: { name: '', key: '' } },
      }}
    >
      {(variable, name, change) => {
        const { secret } = variable;
        const input = (
          part: string,
          value: string,
          changed: (text: string) => Partial<Variable>,
        ): ReactNode => (
          <TextInput
            aria-label={`${part} of ${name}`}
            placeholder={part}
            autoComplete="off"
            value={value}
            onChange={(_event, text) => change({ ...variable, ...changed(text) })}
          />
        );
        return (
          <>
            {input('Name', variable.name, (text) => ({ name: text.trim() }))}
            {!secret && input('Value', variable.value, (value) => ({ value }))}
            {secret && input('Secret', secret.name, (text) => ({ secret: { ...secret, name: text.trim() } }))}
            {secret && input('Key', secret.key, (text) => ({ secret: { ...secret, key: text.trim() } }))}
          </>
        );
      }}
    </ListField>
  );
}
