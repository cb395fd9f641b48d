import { Checkbox, ExpandableSection, Form, FormGroup, FormSection, TextArea } from '@patternfly/react-core';
import { HOOK_OCCASIONS, HOOK_POINTS, type Hook, type HookPoint } from '@site-recovery/api';
import type { ReactNode } from 'react';
import { useLiveGroups } from '../../client/live';
import {
  EditEntityPage,
  NewEntityPage,
  type Editor,
  type FieldsProps,
} from '../../components/entity/entity-form';
import { RadioField, SelectField } from '../../components/form/select-field';
import { FieldHelp, TextField } from '../../zones/text-field';
import { HOOK, OCCASIONS, ON_FAILURE, pointTitle, SITES } from '../hook-state';
import {
  atPoint,
  blankDraft,
  draftOf,
  hasBatch,
  occasionsAt,
  problemsOf,
  specOf,
  type HookDraft,
} from './draft';
import { VariablesField, WordsField } from './list-fields';

type Props = FieldsProps<HookDraft>;

const POINTS: Record<HookPoint, [label: string, description: string]> = {
  BeforeSourceStop: [
    pointTitle({ point: 'BeforeSourceStop' }),
    'Once the checks have passed, while nothing has changed yet.',
  ],
  BeforeBootBatch: ['Before a boot batch', 'The batch starts when the hook has ended.'],
  AfterBootBatch: ['After a boot batch', 'When the batch is up. The next one waits for the hook.'],
  VerifyDrill: [
    pointTitle({ point: 'VerifyDrill' }),
    'When the copies have booted, to check the application itself.',
  ],
  AfterCompletion: [pointTitle({ point: 'AfterCompletion' }), 'When every VM is up, to switch DNS, say.'],
};

const TEXTS = {
  bootBatch: ['Boot batch', 'Leave it empty to run at each batch.'],
  image: ['Image', 'The container image. The cluster where the hook runs must be able to pull it.'],
  timeout: ['Time limit', 'From 1s to 1h, the image pull included. Past it, the hook has failed.'],
  namespace: ['Namespace', 'The Job’s namespace at that cluster. You must be allowed to create Jobs there.'],
  serviceAccountName: ['Service account', 'One of that namespace. Without one, the Job gets no token.'],
  imagePullSecret: ['Image pull Secret', 'A Secret of that namespace.'],
  runAsUser: [
    'User ID',
    'A hook never runs as root. Set this for an image that would; OpenShift chooses by itself.',
  ],
  cpu: ['CPU', 'What it requests.'],
  memory: ['Memory', 'What it requests, and is limited to.'],
  logLines: ['Log lines to keep', 'From 0 to 50. Every viewer of the zone can read them.'],
} as const;
const MORE = [
  'namespace',
  'serviceAccountName',
  'imagePullSecret',
  'runAsUser',
  'cpu',
  'memory',
  'logLines',
] as const;

function Text({ field, draft, onChange }: Props & { field: keyof typeof TEXTS }): ReactNode {
  const [label, help] = TEXTS[field];
  return (
    <TextField
      label={label}
      help={help}
      isRequired={field === 'image'}
      value={draft[field]}
      problem={problemsOf(draft)[field]}
      onChange={(text) => onChange({ [field]: text.trim() })}
    />
  );
}

function When(props: Props): ReactNode {
  const { draft, onChange } = props;
  const problems = problemsOf(draft);
  return (
    <FormSection title="When and where" titleElement="h2">
      <SelectField
        label="Point"
        value={draft.point}
        options={HOOK_POINTS.map((value) => ({
          value,
          label: POINTS[value][0],
          description: POINTS[value][1],
        }))}
        onChange={(point) => onChange(atPoint(draft, point))}
      />
      {hasBatch(draft.point) && <Text {...props} field="bootBatch" />}
      <FormGroup role="group" fieldId="hook-occasions" label="Runs in" isInline>
        {HOOK_OCCASIONS.filter((occasion) => occasionsAt(draft.point).includes(occasion)).map((occasion) => (
          <Checkbox
            key={occasion}
            id={`hook-${occasion}`}
            label={OCCASIONS[occasion]}
            isChecked={draft.runOn.includes(occasion)}
            onChange={(_event, on) =>
              onChange({
                runOn: on ? [...draft.runOn, occasion] : draft.runOn.filter((other) => other !== occasion),
              })
            }
          />
        ))}
      </FormGroup>
      <RadioField
        label="Runs at"
        value={draft.site}
        options={[
          {
            value: 'Target',
            label: SITES.Target,
            description: 'In a drill, that is the isolated namespace, beside the copies.',
          },
          {
            value: 'Source',
            label: SITES.Source,
            description: 'If that site is lost, the hook is skipped and never waited for.',
          },
          { value: 'Quorum', label: SITES.Quorum },
        ]}
        onChange={(site) => onChange({ site })}
      />
      {(problems.runOn ?? problems.site) && <FieldHelp problem={problems.runOn ?? problems.site} />}
    </FormSection>
  );
}

function What(props: Props): ReactNode {
  const { draft, onChange } = props;
  const problems = problemsOf(draft);
  return (
    <FormSection title="What it runs" titleElement="h2">
      <Text {...props} field="image" />
      <RadioField
        label="Command"
        value={draft.runs}
        options={[
          { value: 'script', label: 'A shell script' },
          { value: 'program', label: 'A program, or the image’s entry point' },
        ]}
        onChange={(runs) => onChange({ runs })}
      />
      {draft.runs === 'script' ? (
        <FormGroup isRequired fieldId="hook-script" label="Script">
          <TextArea
            id="hook-script"
            isRequired
            rows={6}
            resizeOrientation="vertical"
            spellCheck={false}
            aria-describedby="hook-script-help"
            className="pf-v6-u-font-family-monospace"
            value={draft.script}
            onChange={(_event, script) => onChange({ script })}
          />
          <FieldHelp
            id="hook-script-help"
            help="The image’s sh runs it. Exit code 0 is success."
            problem={draft.script ? problems.script : undefined}
          />
        </FormGroup>
      ) : (
        <>
          <WordsField
            label="Program"
            noun="word"
            help="With none, the image’s entry point runs."
            items={draft.command}
            onChange={(command) => onChange({ command })}
          />
          <WordsField
            label="Arguments"
            noun="argument"
            help="Each is passed as it stands."
            items={draft.args}
            onChange={(args) => onChange({ args })}
          />
        </>
      )}
      <VariablesField
        items={draft.env}
        problem={draft.env.every(({ name }) => name) ? problems.env : undefined}
        onChange={(env) => onChange({ env })}
      />
    </FormSection>
  );
}

function HookFields(props: Props): ReactNode {
  const { namespace, identity, draft, onChange } = props;
  const groups = useLiveGroups({ namespace }).items?.map(({ metadata }) => metadata.name) ?? [];
  return (
    <Form isWidthLimited onSubmit={(event) => event.preventDefault()}>
      {identity}
      <SelectField
        label="Protection group"
        value={draft.group}
        options={[...new Set([draft.group, ...groups])]
          .sort()
          .map((value) => ({ value, label: value || 'Choose a group' }))}
        onChange={(group) => onChange({ group })}
      />
      <When {...props} />
      <What {...props} />
      <FormSection title="If it goes wrong" titleElement="h2">
        <Text {...props} field="timeout" />
        <RadioField
          label="If it fails"
          value={draft.onFailure}
          options={[
            {
              value: 'Fail',
              label: ON_FAILURE.Fail,
              description:
                'Before the point of no return the group stays where it is. Past it, every VM still starts. In a plan, the groups that depend on this one are held back.',
            },
            {
              value: 'Continue',
              label: ON_FAILURE.Continue,
              description: 'The failure is shown on the operation and in its report.',
            },
          ]}
          onChange={(onFailure) => onChange({ onFailure })}
        />
      </FormSection>
      <ExpandableSection toggleText="Namespace, account and resources">
        <FormSection>
          {MORE.map((field) => (
            <Text key={field} {...props} field={field} />
          ))}
        </FormSection>
      </ExpandableSection>
    </Form>
  );
}

function problemOf(draft: HookDraft): string | undefined {
  const labels: Partial<Record<string, readonly string[]>> = TEXTS;
  const [field = '', problem] = Object.entries(problemsOf(draft)).find(([, found]) => found) ?? [];
  const [label] = labels[field] ?? [];
  return label && problem ? `${label}: ${problem}` : problem;
}

const EDITOR: Editor<Hook, HookDraft> = {
  entity: HOOK,
  description: 'A hook runs with the rights of whoever last saved it, and with no others.',
  blank: (preset) => blankDraft(preset.get('group') ?? ''),
  draftOf,
  problemOf,
  Fields: HookFields,
  create: (client, ref, draft) => client.hooks.create.mutate({ ...ref, spec: specOf(draft) }),
  update: (client, ref, draft) => client.hooks.update.mutate({ ...ref, spec: specOf(draft) }),
};

export function NewHookPage(): ReactNode {
  return <NewEntityPage editor={EDITOR} />;
}

export function EditHookPage(): ReactNode {
  return <EditEntityPage editor={EDITOR} />;
}
