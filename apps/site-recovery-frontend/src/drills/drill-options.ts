import type { TestFailover } from '@site-recovery/api';

export type CleanupPolicy = TestFailover['spec']['cleanupPolicy'];

export const CLEANUP_POLICIES: { value: CleanupPolicy; label: string; description: string }[] = [
  { value: 'Automatic', label: 'Remove the copies', description: 'Only the result and its times are kept.' },
  {
    value: 'Manual',
    label: 'Keep the copies for inspection',
    description: 'They use memory and storage at the standby site until you clean up.',
  },
];

export const TIME_LIMITS = [
  { value: '5m', label: '5 minutes' },
  { value: '15m', label: '15 minutes' },
  { value: '30m', label: '30 minutes' },
  { value: '1h', label: '1 hour' },
  { value: '4h', label: '4 hours' },
];
