import { FormGroup, FormSelect, FormSelectOption, Label, Radio } from '@patternfly/react-core';
import { useId, type ReactNode } from 'react';
import { FieldHelp } from '../../zones/text-field';

interface Option<T> {
  value: T;
  label: string;
  description?: string | undefined;
  isRecommended?: boolean;
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: Option<T>[];
  onChange: (value: T) => void;
}

/** One of many. The chosen one's description stands beneath. */
export function SelectField<T extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<T>): ReactNode {
  const id = useId();
  const help = options.find((option) => option.value === value)?.description;
  return (
    <FormGroup label={label} fieldId={id}>
      <FormSelect
        id={id}
        value={value}
        aria-describedby={help && `${id}-help`}
        onChange={(_event, chosen) =>
          onChange(options.find((option) => option.value === chosen)?.value ?? value)
        }
      >
        {options.map((option) => (
          <FormSelectOption key={option.value} value={option.value} label={option.label} />
        ))}
      </FormSelect>
      {help && <FieldHelp id={`${id}-help`} help={help} />}
    </FormGroup>
  );
}

/** One of a few, all in view. */
export function RadioField<T extends string>({ label, value, options, onChange }: ChoiceProps<T>): ReactNode {
  const id = useId();
  return (
    <FormGroup role="radiogroup" fieldId={id} label={label} isStack>
      {options.map((option) => (
        <Radio
          key={option.value}
          id={`${id}-${option.value}`}
          name={id}
          label={
            <>
              {option.label}{' '}
              {option.isRecommended && (
                <Label isCompact color="blue">
                  Recommended
                </Label>
              )}
            </>
          }
          description={option.description}
          isChecked={option.value === value}
          onChange={() => onChange(option.value)}
        />
      ))}
    </FormGroup>
  );
}
