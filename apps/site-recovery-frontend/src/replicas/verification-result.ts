import type { ReplicaVerification } from '@site-recovery/api';
import { formatBytes } from '../components/format';
import type { Shown } from '../components/status';

/** What a verification found, once it has a result. */
export function showResult({ status }: ReplicaVerification): Shown | undefined {
  const amount = formatBytes(status?.differingBytes ?? 0);
  switch (status?.result) {
    case 'Identical':
      return { tone: 'good', text: 'The copies are identical' };
    case 'Repaired':
      return { tone: 'good', text: `${amount} differed, now repaired` };
    case 'Different':
      return { tone: 'bad', text: `The copies differ by ${amount}` };
    case 'Recurring':
      return { tone: 'bad', text: 'The copies differ again after each repair' };
    case undefined:
      return undefined;
  }
}
