import { Progress } from '@patternfly/react-core';
import type { ReactNode } from 'react';

export function Percent({ of, value = 0 }: { of: string; value: number | undefined }): ReactNode {
  return <Progress size="sm" measureLocation="outside" value={value} aria-label={of} />;
}
