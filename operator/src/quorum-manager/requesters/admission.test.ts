import { expect, it } from 'vitest';
import { DeletionNotes } from './admission';

const object = { metadata: { name: 'db', uid: 'one' } };
const deletion = (username: string, more = {}) =>
  ({
    uid: '',
    operation: 'DELETE',
    dryRun: false,
    userInfo: { username, groups: [] as string[] },
    oldObject: object,
    ...more,
  }) as const;

it('names everyone who asked for a deletion a moment ago, and nobody else', () => {
  let now = 0;
  const notes = new DeletionNotes(() => now);
  notes.note(deletion('earlier'));
  now = 15_000;
  notes.note(deletion('dry', { dryRun: true }));
  notes.note(deletion('elsewhere', { oldObject: { metadata: { name: 'db', uid: 'two' } } }));
  notes.note(
    deletion('late', { oldObject: { metadata: { ...object.metadata, deletionTimestamp: 'then' } } }),
  );
  expect(notes.userWhoDeleted(object)).toBeUndefined();

  for (const user of ['first', 'first', 'second']) notes.note(deletion(user));
  expect(notes.userWhoDeleted(object)).toBe('first or second');
});
