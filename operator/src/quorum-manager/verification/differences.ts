import type { VmView } from '../estate/estate';
import { resourceAt } from '../witness/store';

/** The owner's last word, which comes a moment before the witness record shows it. */
export function copiesDiffer(view: VmView): boolean {
  return view.record !== undefined && resourceAt(view, view.record.owner)?.status?.replica?.differs === true;
}
