import { PageSection } from '@patternfly/react-core';
import { useMutation } from '@tanstack/react-query';
import { useRouter, useSearchParams } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { useLiveZones } from '../../client/live';
import { useRefusal } from '../../client/permissions';
import { useTRPCClient } from '../../client/trpc';
import { useZoneNames } from '../../client/zones';
import { nameProblem } from '../../groups/form/draft';
import { TextField } from '../../zones/text-field';
import { FormFooter } from '../form/form-footer';
import { OutdatedAlert } from '../form/outdated-alert';
import { SelectField } from '../form/select-field';
import { ObjectPage, type ObjectRef } from '../object-page';
import { PageHeader } from '../page-header';
import { NoData, NotFound } from '../page-states';
import type { Entity, Stored } from './entity';

type Client = ReturnType<typeof useTRPCClient>;

export interface FieldsProps<Draft> {
  namespace: string;
  draft: Draft;
  onChange: (change: Partial<Draft>) => void;
  /** The fields for a new object's zone and name, which come first. Absent when editing. */
  identity?: ReactNode;
}

/** What creating and editing one kind share. A draft holds the fields as typed. */
export interface Editor<T extends Stored, Draft> {
  entity: Entity<T>;
  description: string;
  blank: (preset: URLSearchParams) => Draft;
  draftOf: (spec: T['spec']) => Draft;
  problemOf: (draft: Draft) => string | undefined;
  Fields: (props: FieldsProps<Draft>) => ReactNode;
  create: (client: Client, ref: ObjectRef, draft: Draft) => Promise<ObjectRef>;
  update: (client: Client, ref: ObjectRef & { generation: number }, draft: Draft) => Promise<unknown>;
}

interface EditorProps<T extends Stored, Draft> {
  editor: Editor<T, Draft>;
}

function NewEntity<T extends Stored, Draft>({
  editor,
  namespaces,
  initial,
}: EditorProps<T, Draft> & { namespaces: string[]; initial: string }): ReactNode {
  const { entity, Fields } = editor;
  const router = useRouter();
  const client = useTRPCClient();
  const preset = useSearchParams();
  const { zoneName } = useZoneNames();
  const [namespace, setNamespace] = useState(initial);
  const [name, setName] = useState('');
  const [draft, setDraft] = useState(() => editor.blank(preset));
  const create = useMutation({
    mutationFn: () => editor.create(client, { namespace, name }, draft),
    onSuccess: (ref) => router.replace(entity.href(ref)),
  });
  const taken = entity.useLive({ namespace }).items?.map(({ metadata }) => metadata.name) ?? [];
  // The new object is seen a moment before its page opens.
  const problem = nameProblem(name, create.isPending || create.isSuccess ? [] : taken, entity.noun);

  const identity = (
    <>
      {namespaces.length > 1 && (
        <SelectField
          label="Zone"
          value={namespace}
          options={namespaces.map((value) => ({ value, label: zoneName(value) }))}
          onChange={(chosen) => {
            setNamespace(chosen);
            setDraft(editor.blank(new URLSearchParams()));
          }}
        />
      )}
      <TextField
        isRequired
        label="Name"
        value={name}
        problem={problem}
        help={`Unique in zone ${zoneName(namespace)}. It cannot be changed later.`}
        onChange={(text) => setName(text.trim())}
      />
    </>
  );
  return (
    <>
      <PageHeader
        title={`Create ${entity.title.toLowerCase()}`}
        description={editor.description}
        parent={entity.list}
      />
      <PageSection isFilled>
        <Fields
          namespace={namespace}
          identity={identity}
          draft={draft}
          onChange={(change) => setDraft((current) => ({ ...current, ...change }))}
        />
      </PageSection>
      <FormFooter
        noun={entity.noun}
        mutation={create}
        cancelHref={entity.list.href}
        submit={{
          label: 'Create',
          disabledBecause: useRefusal(namespace, entity.may.create) ?? problem ?? editor.problemOf(draft),
          onClick: () => create.mutate(),
        }}
      />
    </>
  );
}

export function NewEntityPage<T extends Stored, Draft>({ editor }: EditorProps<T, Draft>): ReactNode {
  const asked = useSearchParams().get('namespace');
  const { items: zones, problem } = useLiveZones({});
  if (!zones) return <NoData problem={problem} />;
  const namespaces = zones.flatMap(({ metadata }) => metadata.namespace ?? []).sort();
  const initial = namespaces.find((namespace) => namespace === asked) ?? namespaces[0];
  if (initial) return <NewEntity editor={editor} namespaces={namespaces} initial={initial} />;
  return (
    <NotFound title={`No zone for a ${editor.entity.noun}`}>
      {editor.entity.list.title} live in a zone, and there is none that you may read.
    </NotFound>
  );
}

function EditEntity<T extends Stored, Draft>({
  editor,
  object,
}: EditorProps<T, Draft> & { object: T }): ReactNode {
  const { entity, Fields } = editor;
  const { namespace = '', name, generation = 0 } = object.metadata;
  const router = useRouter();
  const client = useTRPCClient();
  const stored = (): { generation: number; draft: Draft } => ({
    generation,
    draft: editor.draftOf(object.spec),
  });
  const [edited, setEdited] = useState(stored);
  const page = entity.href(object.metadata);
  const update = useMutation({
    mutationFn: () => editor.update(client, { namespace, name, generation: edited.generation }, edited.draft),
    onSuccess: () => router.replace(page),
  });
  const outdated = edited.generation !== generation && !update.isPending && !update.isSuccess;
  const changed = `Someone changed this ${entity.noun} after you opened it`;
  const startAgain = (): void => {
    setEdited(stored());
    update.reset();
  };

  return (
    <>
      <PageHeader
        title={`Edit ${name}`}
        description={editor.description}
        parent={{ title: name, href: page }}
      />
      <PageSection isFilled>
        {outdated && <OutdatedAlert className="pf-v6-u-mb-md" title={changed} onStartAgain={startAgain} />}
        <Fields
          namespace={namespace}
          draft={edited.draft}
          onChange={(change) =>
            setEdited((current) => ({ ...current, draft: { ...current.draft, ...change } }))
          }
        />
      </PageSection>
      <FormFooter
        noun={entity.noun}
        mutation={update}
        cancelHref={page}
        submit={{
          label: 'Save',
          disabledBecause:
            useRefusal(namespace, entity.may.edit) ??
            (outdated ? `${changed}.` : editor.problemOf(edited.draft)),
          onClick: () => update.mutate(),
        }}
      />
    </>
  );
}

export function EditEntityPage<T extends Stored, Draft>({ editor }: EditorProps<T, Draft>): ReactNode {
  return (
    <ObjectPage noun={editor.entity.title} useLive={editor.entity.useLive} needsCurrent>
      {(object) => <EditEntity editor={editor} object={object} />}
    </ObjectPage>
  );
}
