// How an operation that another object made points back at it. Only the quorum manager can set these marks.
import type { ObjectMeta } from './kind';
import { GROUP } from './names';

/** The parent's uid. */
export const PARENT_LABEL = `${GROUP}/parent-uid`;
/** The parent, as `<Kind>/<name>`. */
export const PARENT_ANNOTATION = `${GROUP}/parent`;

export interface ParentRef {
  kind: string;
  name: string;
  uid: string;
}

/** What made this operation, if no user did. It may have been deleted since. */
export function parentOf(object: {
  metadata: Pick<ObjectMeta, 'labels' | 'annotations'>;
}): ParentRef | undefined {
  const { labels, annotations } = object.metadata;
  const uid = labels?.[PARENT_LABEL];
  const [kind, name] = annotations?.[PARENT_ANNOTATION]?.split('/') ?? [];
  return uid && kind && name ? { kind, name, uid } : undefined;
}
