import type { ComponentProps } from 'react';
import type { OperationView } from '../../operations/operation-view';

/** What one kind adds to the page that all operations share. Without an outcome, its phase is told. */
export type Parts = Partial<
  Pick<ComponentProps<typeof OperationView>, 'where' | 'outcome' | 'facts' | 'children'>
>;
