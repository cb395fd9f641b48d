// Runs a program whose port and paths no flag changes, where they are its alone.
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { listenInFolder, type Endpoint, type Listener } from '../system/net';

const SOCKET = 'api.sock';

// The program is opened first, since it may lie in a folder that the mounts hide.
const INSIDE = `
const { execFileSync, spawn } = require('node:child_process');
const { connect, createServer } = require('node:net');
const { pipeline } = require('node:stream');
const [host, port, program, ...args] = process.argv.slice(1);
const file = require('node:fs').openSync(program);
execFileSync('ip', ['link', 'set', 'lo', 'up']);
for (const folder of ['/var/run', '/tmp']) execFileSync('mount', ['--no-canonicalize', '--bind', '.', folder]);
function start() {
  const began = performance.now();
  // As a kubelet would, when it has lost its lease. One that cannot start at all is reported.
  spawn('/proc/self/fd/3', args, { argv0: program, stdio: [0, 1, 2, file] })
    .on('exit', () => (performance.now() - began > 10_000 ? start() : process.exit(1)));
}
createServer({ noDelay: true }, (client) => pipeline(client, connect('${SOCKET}'), client, () => {}))
  .listen(Number(port), host, start);
`;

/**
 * A command that needs no root. The program's working folder is its /var/run and its /tmp. Its network is a loopback
 * of its own, on which `api` answers while `serveConfined` runs.
 */
export function confined(api: Endpoint, command: string[]): { program: string; args: string[] } {
  const namespaces = ['--map-root-user', '--net', '--mount', '--pid', '--kill-child'];
  const inside = [process.execPath, '--eval', INSIDE, '--', api.host, String(api.port)];
  return { program: 'unshare', args: [...namespaces, ...inside, ...command] };
}

/** Leads the connections of the program that works in `dir` to `api`. */
export function serveConfined(api: Endpoint, dir: string): Promise<Listener> {
  const server = createServer((client) =>
    pipeline(client, connect({ ...api, noDelay: true }), client, () => undefined),
  );
  return listenInFolder(server, dir, SOCKET);
}
