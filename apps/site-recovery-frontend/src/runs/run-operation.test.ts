import { expect, test } from 'vitest';
import { runOperation } from './run-operation';

test('only a run that brought every group up has a recovery time', () => {
  const secondsOf = (phase) => {
    const run: any = {
      metadata: { namespace: 'dr', name: 'run' },
      spec: { type: 'unplanned', allGroups: true },
      status: { phase, recoveryTimeSeconds: 4 },
    };
    return runOperation(run, () => 'east').seconds;
  };
  expect(['Completed', 'Failed', 'Aborted'].map(secondsOf)).toEqual([4, undefined, undefined]);
});
