import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { z } from 'zod';
import { API_SERVICE_ADDRESS } from '../control-plane/api-server';
import { CHANNEL_NAME } from './channel';

const LINK_PORT = 7000;

export interface QemuSettings {
  kernel: string;
  initramfs: string;
  /** Variables for the guest's first process. */
  initEnv: Record<string, string>;
  /** They become /dev/vda and so on. */
  disks: { file: string; readOnly?: boolean }[];
  /** The loopback addresses of the cable's two ends. */
  link: { local: string; remote: string; mac: string };
  memoryMib: number;
  /** A command for each connection that the guest makes to its API server's Service. It then gets a card for that. */
  apiServerCommand?: string;
  /** The kernel's messages are appended here. */
  consoleFile: string;
}

const monitorReply = z.object({
  id: z.number().optional(),
  error: z.object({ desc: z.string() }).optional(),
});

/** One QEMU process. It starts paused, and dies with the process that started it. */
export class Qemu {
  /** The guest's virtio-serial port. */
  readonly channel: Duplex;
  /** Resolves with what QEMU printed. */
  readonly exited: Promise<string>;
  readonly kill: () => void;
  private readonly monitor: Duplex;
  private readonly waiting = new Map<number, (error?: string) => void>();
  private commands = 0;

  constructor(settings: QemuSettings) {
    const child = spawn(
      'setpriv',
      ['--pdeathsig', 'KILL', 'qemu-system-x86_64', ...qemuArguments(settings)],
      {
        // Its own session gets no Ctrl-C, and a share of the CPU of its own.
        detached: true,
        stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      },
    );
    this.kill = () => void child.kill('SIGKILL');
    this.monitor = child.stdio[3] as Duplex;
    this.channel = child.stdio[4] as Duplex;

    let printed = '';
    child.stderr?.on('data', (data: Buffer) => (printed += data.toString()));
    child.on('error', (error) => (printed += error.message));
    this.exited = new Promise((resolve) => child.on('close', () => resolve(printed)));

    const replies = createInterface({ input: this.monitor }).on('line', (line) => {
      // Events have no id, and a killed QEMU may leave half a line.
      if (!line.includes('"id": ') || !line.endsWith('}')) return;
      const { id, error } = monitorReply.catch({}).parse(JSON.parse(line));
      if (id !== undefined) this.waiting.get(id)?.(error?.desc);
    });
    // These fail only when QEMU has gone, which `exited` reports.
    for (const stream of [this.monitor, this.channel, replies]) stream.on('error', () => undefined);
    this.monitor.write('{"execute": "qmp_capabilities"}\n');
  }

  /** Runs a command of QEMU's monitor protocol. */
  async command(execute: string, args: object = {}): Promise<void> {
    const id = ++this.commands;
    const reply = new Promise<string | undefined>((resolve) => this.waiting.set(id, resolve));
    this.monitor.write(`${JSON.stringify({ execute, arguments: args, id })}\n`);
    const error = await Promise.race([reply, this.exited.then((printed) => `it has exited. ${printed}`)]);
    this.waiting.delete(id);
    if (error !== undefined) throw new Error(`QEMU did not ${execute}: ${error}`);
  }

  /** The cut is beyond the hub, so the guest keeps its carrier and its packets just vanish. */
  setLink(up: boolean): Promise<void> {
    return this.command('set_link', { name: 'cable', up });
  }
}

function qemuArguments(settings: QemuSettings): string[] {
  const { kernel, initramfs, initEnv, disks, link, consoleFile, memoryMib, apiServerCommand } = settings;
  const escape = (path: string): string => path.replaceAll(',', ',,');
  const commandLine = [
    'console=ttyS0 quiet panic=-1 no_timer_check scsi_mod.scan=sync',
    // For speed. Above all, QEMU translates a program anew whenever it is loaded at another address.
    'norandmaps mitigations=off cryptomgr.notests init_on_alloc=0 transparent_hugepage=never',
    ...Object.entries(initEnv).map(([name, value]) => `${name}=${value}`),
  ];
  return [
    // Never KVM: under some hypervisors /dev/kvm opens and then hangs.
    [
      '-accel',
      'tcg',
      '-cpu',
      'qemu64',
      '-m',
      String(memoryMib),
      '-nodefaults',
      '-display',
      'none',
      '-no-reboot',
      '-S',
    ],
    ['-kernel', kernel, '-initrd', initramfs, '-append', commandLine.join(' ')],
    ['-chardev', `file,id=console,append=on,path=${escape(consoleFile)}`, '-serial', 'chardev:console'],
    ['-chardev', 'socket,id=monitor,fd=3', '-mon', 'chardev=monitor,mode=control'],
    ['-chardev', 'socket,id=channel,fd=4', '-device', 'virtio-serial-pci'],
    ['-device', `virtserialport,chardev=channel,name=${CHANNEL_NAME}`],
    ['-device', 'virtio-rng-pci', '-device', 'virtio-scsi-pci,id=scsi'],
    // This computer's page cache outlives a killed QEMU, so there is no need to flush it.
    ...disks.map(({ file, readOnly }) => [
      '-drive',
      `file=${escape(file)},format=raw,if=virtio,cache=unsafe,discard=unmap,readonly=${readOnly ? 'on' : 'off'}`,
    ]),
    ['-netdev', `socket,id=cable,udp=${link.remote}:${LINK_PORT},localaddr=${link.local}:${LINK_PORT}`],
    ['-netdev', 'hubport,id=outer,hubid=0,netdev=cable', '-netdev', 'hubport,id=inner,hubid=0'],
    ['-device', `virtio-net-pci,netdev=inner,mac=${link.mac},romfile=`],
    // With `restrict`, no other packet leaves QEMU. The network takes in the pods' addresses, so that it can answer them.
    apiServerCommand
      ? [
          '-netdev',
          `user,id=cluster,restrict=on,ipv6=off,net=10.96.0.0/15,host=10.96.0.2,guestfwd=tcp:${API_SERVICE_ADDRESS}:443-cmd:${escape(apiServerCommand)}`,
          ...['-device', 'virtio-net-pci,netdev=cluster,romfile='],
        ]
      : [],
  ].flat();
}
