import type { ObjectMeta } from '@site-recovery/api';
import type { Live } from '../../client/live';
import type { Permission } from '../../client/permissions';

type Ref = Pick<ObjectMeta, 'namespace' | 'name'>;

export interface Stored {
  metadata: ObjectMeta;
  spec: unknown;
}

/** A kind that users create, edit and delete in a zone, and that has the usual four pages. */
export interface Entity<T extends Stored = Stored> {
  /** In a sentence or on a button: `plan`. */
  noun: string;
  /** In full, with a capital: `Recovery plan`. */
  title: string;
  route: 'plans' | 'hooks' | 'schedules';
  list: { title: string; href: string };
  href: (ref: Ref) => string;
  editHref: (ref: Ref) => string;
  newHref: string;
  may: Record<'create' | 'edit' | 'delete', Permission>;
  useLive: (scope: Partial<Ref>) => Live<T>;
  /** What deleting one does, and does not do. */
  deletion: string;
}
