// Runs in a drill's probe pods. With --listen it accepts connections; otherwise it tries two that listen.
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { PROBE_PORT, ProbeExit } from '../common/isolation-probe';
import { connects, probe } from './probe';

const address = { type: 'string' } as const;
const { listen, allowed, forbidden } = parseArgs({
  options: { listen: address, allowed: address, forbidden: address },
}).values;

if (listen) {
  // As process 1 it would ignore the signal.
  process.once('SIGTERM', () => process.exit(0));
  createServer((_request, response) => response.end()).listen(PROBE_PORT, listen);
} else if (allowed && forbidden) {
  const verdict = await probe({
    allowed: (timeoutMs) => connects(allowed, PROBE_PORT, timeoutMs),
    forbidden: (timeoutMs) => connects(forbidden, PROBE_PORT, timeoutMs),
  });
  process.stdout.write(`${verdict}\n`);
  process.exitCode = ProbeExit[verdict];
} else {
  throw new Error('Give --listen, or both --allowed and --forbidden.');
}
