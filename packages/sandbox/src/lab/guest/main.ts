// Runs inside a guest, in a container like the node agent's, and does what the lab asks.
import { once } from 'node:events';
import { createReadStream, createWriteStream, openSync, readdirSync, readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { CHANNEL_NAME, openChannel } from '../channel';
import { ForwardedSockets } from '../forwarded-sockets';
import type { ForwardCalls, GuestCalls, Handle, LabCalls } from '../protocol';
import { containerCalls } from './containers';
import { diskCalls } from './disks';
import { hostCalls } from './host-calls';
import { kubeletCalls } from './kubelet';
import { activatePool } from './pool';

function openPort(): number {
  const ports = '/sys/class/virtio-ports';
  const port = readdirSync(ports).find(
    (name) => readFileSync(`${ports}/${name}/name`, 'utf8').trim() === CHANNEL_NAME,
  );
  if (!port) throw new Error(`The guest has no virtio-serial port named ${CHANNEL_NAME}.`);
  return openSync(`/dev/${port}`, 'r+');
}

const output = (handle: Handle, text: string): void => void lab.output.asEvent(handle, text);
const sockets = new ForwardedSockets();
const labsEnd: ForwardCalls = {
  forwardData: (connection, data) => void lab.forwardData.asEvent(connection, data),
  forwardClosed: (connection) => void lab.forwardClosed.asEvent(connection),
};
let connections = 0;

const calls: GuestCalls = {
  ...hostCalls(output),
  ...containerCalls(output),
  ...kubeletCalls(),
  ...diskCalls(),
  ...sockets.calls,
  async forward(endpoint) {
    const server = createServer((socket) => {
      void lab.forwardOpened.asEvent(++connections, endpoint);
      sockets.add(connections, socket, labsEnd);
    });
    await once(server.listen(endpoint.port, endpoint.address), 'listening');
  },
  forwardInto: (connection, port) => sockets.add(connection, connect(port, '127.0.0.1'), labsEnd),
  async startCsiPlugin(driver) {
    // gRPC takes seconds to load under emulation, and most guests have no use for it.
    const { serveCsi } = await import('./csi');
    await serveCsi(driver, lab);
  },
};

const fd = openPort();
const lab = openChannel<LabCalls>(calls, createReadStream('', { fd }), createWriteStream('', { fd }));
await activatePool();
await lab.ready();
