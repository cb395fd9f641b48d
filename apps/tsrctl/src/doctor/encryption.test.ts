import { expect, it } from 'vitest';
import { checkEncryption } from './encryption';

const encrypted = (status: string, reason: string) => ({ type: 'Encrypted', status, reason });
const tunnels = { type: 'TunnelsReady', status: 'False', reason: 'NoAnswer' };

it.each([
  [[encrypted('True', 'WireGuard')], ['pass']],
  [[encrypted('False', 'OptedOut')], ['pass']],
  [[encrypted('False', 'TunnelsNotProved'), tunnels], ['warn']],
  [
    [encrypted('True', 'WireGuard'), tunnels],
    ['pass', 'warn'],
  ],
  [[encrypted('Unknown', 'AgentsNotReporting')], ['unknown']],
])('judges %j', (conditions, results) => {
  const zone: any = { metadata: { namespace: 'dr' }, status: { conditions } };
  expect(checkEncryption(zone).map(({ result }) => result)).toEqual(results);
});
