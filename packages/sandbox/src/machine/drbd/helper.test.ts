import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { HELPER_PATH, installHelper } from '@site-recovery/drbd';
import { describe, expect, it, onTestFinished } from 'vitest';
import { waitFor } from '../../system/wait';
import { FileSystem } from '../file-system';
import { startRig } from '../test/rig';
import { Timers } from '../timers';
import { runHelper } from './helper';

const BOOT_ID = '/proc/sys/kernel/random/boot_id';
const boot = readFileSync(BOOT_ID, 'utf8').trim();

/** Paths are relative to the resource's folder. */
interface Stage {
  write(path: string, text?: string): void;
  remove(path: string): void;
  list(path: string): string[];
  call(event: string): Promise<number | undefined>;
}

async function realScript(): Promise<Stage> {
  const { host } = (await startRig()).a;
  await installHelper(host);
  const root = mkdtempSync(join(tmpdir(), 'helper-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'helper'), (await host.readFile(HELPER_PATH))!);
  const at = (path: string) => join(root, 'resources/r', path);
  return {
    write(path, text = '') {
      mkdirSync(dirname(at(path)), { recursive: true });
      writeFileSync(at(path), text);
    },
    remove: (path) => rmSync(at(path)),
    list: (path) => (existsSync(at(path)) ? readdirSync(at(path)) : []),
    call: async (event) => (await once(spawn('sh', [join(root, 'helper'), event, 'r']), 'exit'))[0],
  };
}

async function simulation(): Promise<Stage> {
  const [files, timers] = [new FileSystem(), new Timers()];
  onTestFinished(() => timers.stop());
  files.write(BOOT_ID, `${boot}\n`);
  files.write('/root/helper', '#!/bin/sh', 0o755);
  const at = (path: string) => `/root/resources/r/${path}`;
  return {
    write: (path, text = '') => files.write(at(path), text),
    remove: (path) => files.remove(at(path)),
    list: (path) => files.list(at(path)),
    call: (event) => runHelper({ files, timers }, '/root/helper', event, 'r'),
  };
}

describe.each([
  ['drbd-helper.sh', realScript],
  ['its simulation', simulation],
])('%s', (_, createStage) => {
  it.each<[string, Record<string, string>, number]>([
    ['split-brain', { 'calls/.keep': '' }, 0],
    ['disconnected', { 'calls/.keep': '' }, 0],
    ['after-resync-target', { 'calls/.keep': '' }, 0],
    ['fence-peer', {}, 1],
    ['before-resync-target', {}, 0],
    ['fence-peer', { 'state.json': '' }, 1],
    ['before-resync-target', { 'state.json': '' }, 1],
    ['fence-peer', { promotion: `${boot} granted\n` }, 7],
    ['fence-peer', { promotion: `${boot} refused\n`, 'calls/.keep': '' }, 1],
    ['before-resync-target', { 'resync-allowed': '' }, 0],
  ])('answers %s at once with the files %j', async (event, files, exitCode) => {
    const stage = await createStage();
    for (const [path, text] of Object.entries(files)) stage.write(path, text);
    expect(await stage.call(event)).toBe(exitCode);
  });

  it.each<[string, string, (stage: Stage, id: string) => void, number]>([
    ['fence-peer', 'its grant', (stage, id) => stage.write(`grants/${id}`), 7],
    ['fence-peer', 'a granted promotion', (stage) => stage.write('promotion', `${boot} granted\n`), 7],
    ['fence-peer', 'its dismissal', (stage, id) => stage.remove(`calls/${id}`), 1],
    ['before-resync-target', 'leave to resync', (stage) => stage.write('resync-allowed'), 0],
    ['before-resync-target', 'its dismissal', (stage, id) => stage.remove(`calls/${id}`), 1],
    ['disconnected', 'leave to resync', (stage) => stage.write('resync-allowed'), 0],
    ['disconnected', 'the end of the hold', (stage) => stage.remove('hold-reconnect'), 0],
    ['disconnected', 'its dismissal', (stage, id) => stage.remove(`calls/${id}`), 1],
  ])('holds %s until %s', async (event, _answer, answer, exitCode) => {
    const stage = await createStage();
    stage.write('calls/.keep');
    stage.write('hold-reconnect');
    stage.write('grants/another-call');
    stage.write('promotion', 'an-earlier-boot granted\n');

    const exited = stage.call(event);
    const id = await waitFor('the call', () =>
      stage.list('calls').find((name) => name.startsWith(`${event}.${boot}.`)),
    );
    answer(stage, id!);
    expect(await exited).toBe(exitCode);
    expect([stage.list('calls'), stage.list('grants')]).toEqual([['.keep'], ['another-call']]);
    const marks = stage.list('').filter((name) => name.startsWith(`unflushed.${boot}.`));
    expect(marks).toHaveLength(event === 'before-resync-target' && exitCode === 0 ? 1 : 0);
  });
});
