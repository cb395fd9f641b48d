import {
  Button,
  Card,
  CardBody,
  Checkbox,
  Flex,
  Form,
  FormSection,
  Grid,
  GridItem,
  Stack,
} from '@patternfly/react-core';
import type { DrillSchedule } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useLiveGroups, useLivePlans } from '../../client/live';
import {
  EditEntityPage,
  NewEntityPage,
  type Editor,
  type FieldsProps,
} from '../../components/entity/entity-form';
import { Facts } from '../../components/facts';
import { SelectField } from '../../components/form/select-field';
import { TIME_LIMITS } from '../../drills/drill-options';
import { TextField } from '../../zones/text-field';
import { NextTimes } from '../next-times';
import { inWords, SCHEDULE } from '../schedule-state';
import { blankDraft, draftOf, problemsOf, specOf, type ScheduleDraft } from './draft';

const PRESETS = {
  'Every night': '0 3 * * *',
  'Every Sunday': '0 3 * * SUN',
  'Every month': '0 3 1 * *',
  'Every quarter': '0 3 1 1,4,7,10 *',
};

function SubjectField({ namespace, draft, onChange }: FieldsProps<ScheduleDraft>): ReactNode {
  const plans = useLivePlans({ namespace }).items ?? [];
  const groups = useLiveGroups({ namespace }).items ?? [];
  const chosen = draft.planRef
    ? `Plan: ${draft.planRef.name}`
    : draft.protectionGroupRef
      ? `Group: ${draft.protectionGroupRef.name}`
      : '';
  const known = [
    ...plans.map(({ metadata }) => `Plan: ${metadata.name}`).sort(),
    ...groups.map(({ metadata }) => `Group: ${metadata.name}`).sort(),
  ];
  return (
    <SelectField
      label="What to drill"
      value={chosen}
      options={(known.includes(chosen) ? known : [chosen, ...known]).map((value) => ({
        value,
        label: value || 'Choose a plan or a group',
        description: 'It cannot be changed later.',
      }))}
      onChange={(value) => {
        const [kind, name = ''] = value.split(': ');
        onChange({
          planRef: kind === 'Plan' ? { name } : undefined,
          protectionGroupRef: kind === 'Group' ? { name } : undefined,
        });
      }}
    />
  );
}

function ScheduleFields(props: FieldsProps<ScheduleDraft>): ReactNode {
  const { identity, draft, onChange } = props;
  const problems = problemsOf(draft);
  const timeZones = new Set(['UTC', ...[draft.timeZone, ...Intl.supportedValuesOf('timeZone')].sort()]);
  const usualLimit = TIME_LIMITS.some(({ value }) => value === draft.timeout);
  return (
    <Form isWidthLimited onSubmit={(event) => event.preventDefault()}>
      {identity}
      {identity && <SubjectField {...props} />}
      <FormSection title="When" titleElement="h2">
        <Grid hasGutter>
          <GridItem xl={7}>
            <Stack hasGutter>
              <div>
                <TextField
                  isRequired
                  label="Cron expression"
                  help="Minute, hour, day of the month, month and weekday."
                  value={draft.schedule}
                  problem={problems.schedule}
                  onChange={(schedule) => onChange({ schedule })}
                />
                <Flex gap={{ default: 'gapSm' }} className="pf-v6-u-mt-sm">
                  {Object.entries(PRESETS).map(([label, schedule]) => (
                    <Button key={label} variant="tertiary" size="sm" onClick={() => onChange({ schedule })}>
                      {label}
                    </Button>
                  ))}
                </Flex>
              </div>
              <SelectField
                label="Time zone"
                value={draft.timeZone}
                options={[...timeZones].map((value) => ({ value, label: value }))}
                onChange={(timeZone) => onChange({ timeZone })}
              />
            </Stack>
          </GridItem>
          <GridItem xl={5}>
            <Card isCompact isFullHeight variant="secondary">
              <CardBody>
                <Facts
                  facts={{
                    'In words': problems.schedule ? '–' : inWords(draft.schedule),
                    'Next drills': <NextTimes timetable={draft} />,
                  }}
                />
              </CardBody>
            </Card>
          </GridItem>
        </Grid>
        <Checkbox
          id="schedule-suspend"
          label="Suspended"
          description="It starts no drill, and times that pass meanwhile are not made up for."
          isChecked={draft.suspend}
          onChange={(_event, suspend) => onChange({ suspend })}
        />
      </FormSection>
      <FormSection title="Limits" titleElement="h2">
        <SelectField
          label="Time limit for each group"
          value={draft.timeout}
          options={
            usualLimit ? TIME_LIMITS : [{ value: draft.timeout, label: draft.timeout }, ...TIME_LIMITS]
          }
          onChange={(timeout) => onChange({ timeout })}
        />
        <TextField
          isRequired
          label="Drills to keep"
          help="Older ones are deleted, with their reports. The last that succeeded is kept besides."
          value={draft.historyLimit}
          problem={problems.historyLimit}
          onChange={(text) => onChange({ historyLimit: text.trim() })}
        />
        <TextField
          label="Latest start"
          help="How late a drill may start, such as 2h. Leave it empty, and one drill makes up for any downtime."
          value={draft.startingDeadline}
          problem={problems.startingDeadline}
          onChange={(text) => onChange({ startingDeadline: text.trim() })}
        />
      </FormSection>
    </Form>
  );
}

const EDITOR: Editor<DrillSchedule, ScheduleDraft> = {
  entity: SCHEDULE,
  description: 'Each drill boots isolated copies at the standby site, removes them, and leaves a report.',
  blank: blankDraft,
  draftOf,
  problemOf: (draft) => Object.values(problemsOf(draft)).find(Boolean),
  Fields: ScheduleFields,
  create: (client, ref, draft) => client.schedules.create.mutate({ ...ref, spec: specOf(draft) }),
  update: (client, ref, draft) => client.schedules.update.mutate({ ...ref, spec: specOf(draft) }),
};

export function NewSchedulePage(): ReactNode {
  return <NewEntityPage editor={EDITOR} />;
}

export function EditSchedulePage(): ReactNode {
  return <EditEntityPage editor={EDITOR} />;
}
