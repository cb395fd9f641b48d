import type { DRBDResourceSpec } from '@site-recovery/api';

type Terms = NonNullable<DRBDResourceSpec['constraints']['nodeSelectorTerms']>;

/** A node has to match only one of the terms, so each gets the condition on its name. */
export function withNodeName(terms: Terms | undefined, operator: 'In' | 'NotIn', node: string): Terms {
  const own: Terms = terms?.length ? terms : [{}];
  return own.map((term) => ({
    ...term,
    matchFields: [...(term.matchFields ?? []), { key: 'metadata.name', operator, values: [node] }],
  }));
}
