import type { Pod } from '../builtins';
import { parseQuantity } from './quantity';

/** The bytes that a running pod holds on its node: its containers', its sidecars' and its runtime's. */
export function requestedMemory({ spec }: Pod): number {
  const sidecars = (spec?.initContainers ?? []).filter(({ restartPolicy }) => restartPolicy === 'Always');
  return [...(spec?.containers ?? []), ...sidecars].reduce(
    (sum, { resources }) => sum + parseQuantity(resources?.requests?.memory ?? 0),
    parseQuantity(spec?.overhead?.memory ?? 0),
  );
}
