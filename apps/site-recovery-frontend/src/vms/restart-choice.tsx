import {
  Flex,
  FormGroup,
  FormHelperText,
  HelperText,
  HelperTextItem,
  Radio,
  TextInput,
} from '@patternfly/react-core';
import { useId, type ReactNode } from 'react';
import type { Hold } from './protect/plan';

export interface RestartChoiceProps {
  hold: Hold;
  problem: string | undefined;
  onChange: (hold: Hold) => void;
}

/** The fields of a form that ask when running VMs may restart. `now` and `later` say what each answer means. */
export function RestartChoice({
  hold,
  problem,
  onChange,
  now,
  later,
}: RestartChoiceProps & { now: string; later: string }): ReactNode {
  const id = useId();
  const wrong = Boolean(hold && problem);
  const time = (
    <FormGroup isRequired fieldId={`${id}-time`} label="Restart no earlier than">
      <TextInput
        id={`${id}-time`}
        type="datetime-local"
        value={hold}
        validated={wrong ? 'error' : 'default'}
        onChange={(_event, text) => onChange(text)}
      />
      <FormHelperText>
        <HelperText isLiveRegion>
          <HelperTextItem variant={wrong ? 'error' : 'default'}>
            {wrong ? problem : `In your time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`}
          </HelperTextItem>
        </HelperText>
      </FormHelperText>
    </FormGroup>
  );
  return (
    <>
      <FormGroup isStack role="radiogroup" fieldId={id} label="Restart">
        <Radio
          id={`${id}-now`}
          name={id}
          label="Now"
          description={now}
          isChecked={hold === undefined}
          onChange={() => onChange(undefined)}
        />
        <Radio
          id={`${id}-later`}
          name={id}
          label="At a time that I choose"
          description={later}
          isChecked={hold !== undefined}
          onChange={() => onChange('')}
        />
      </FormGroup>
      {hold !== undefined && <Flex>{time}</Flex>}
    </>
  );
}
