import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { metadataBytes } from './layout';
import { renderResourceFile, type ResourceConfig } from './resource-file';

const volume = { number: 0, minor: 1000, disk: '/dev/mapper/gate-0', metaDisk: '/dev/vg/meta-0', thin: true };
const config: ResourceConfig = {
  name: 'sr-0123456789abcdef',
  hostname: 'worker-1.example.com',
  nodeId: 1,
  local: { address: '192.0.2.1', port: 7000 },
  peer: { address: 'fd00::2', port: 7001 },
  sharedSecret: 'c2VjcmV0LXNlY3JldA',
  volumes: [volume, { ...volume, number: 1, minor: 1001, thin: false }],
};
const sectionOf = (text: string, title: string) =>
  new RegExp(`^  ${title} \\{\\n([^]*?)^  \\}`, 'm').exec(text)?.[1];

describe('a resource file', () => {
  it('for 9 fences in net, never promotes by itself, and numbers the nodes', () => {
    const text = renderResourceFile(config, '9');
    expect(sectionOf(text, 'net')).toContain('fencing resource-and-stonith;');
    expect(sectionOf(text, 'options')).toContain('auto-promote no;');
    expect(sectionOf(text, 'on "worker-1.example.com"')).toMatch(/address ipv4 192.0.2.1:7000;\s+node-id 1;/);
    expect(sectionOf(text, 'on site-recovery-peer')).toMatch(/address ipv6 \[fd00::2\]:7001;\s+node-id 0;/);
  });

  it('for 8.4 fences in disk, and has nothing that 8.4 rejects', () => {
    const text = renderResourceFile(config, '8.4');
    expect(sectionOf(text, 'disk')).toContain('fencing resource-and-stonith;');
    expect(sectionOf(text, 'net')).not.toContain('fencing');
    expect(text).not.toMatch(/node-id|auto-promote/);
  });

  it('names the activity log’s size only where that is large', () => {
    expect(renderResourceFile({ ...config, largeActivityLog: true }, '9')).toContain('al-extents 6433;');
    expect(renderResourceFile({ ...config, largeActivityLog: false }, '9')).not.toContain('al-extents');
  });

  it('discards only on a thin LV', () => {
    const text = renderResourceFile(config, '9');
    expect(sectionOf(text, 'volume 0')).toContain('rs-discard-granularity');
    expect(sectionOf(text, 'volume 1')).toContain('discard-zeroes-if-aligned no;');
  });

  it.for([
    [1024, 250, 250],
    [2 ** 20 * 50, 51200, 20480],
    [2 ** 40, 4194304, 20480],
  ])('keeps a resync rate of %d within DRBD’s range', ([maxResyncBytesPerSecond, most, least]) => {
    const text = renderResourceFile({ ...config, maxResyncBytesPerSecond }, '9');
    expect(text).toContain(`c-max-rate ${most}K;`);
    expect(text).toContain(`c-min-rate ${least}K;`);
  });

  it('refuses any value with a character that has a meaning in it', () => {
    const places: ((text: string) => Partial<ResourceConfig>)[] = [
      (text) => ({ name: config.name + text }),
      (text) => ({ hostname: `a${text}` }),
      (text) => ({ sharedSecret: config.sharedSecret + text }),
      (text) => ({ peer: { address: `fd00::2${text}`, port: 1 } }),
      (text) => ({ volumes: [{ ...volume, disk: `/dev/a${text}` }] }),
      (text) => ({ volumes: [{ ...volume, metaDisk: `/dev/a${text}` }] }),
    ];
    const hostile = fc.tuple(
      fc.stringMatching(/^\w{0,4}$/),
      fc.constantFrom(...'";{}#\\ \n\t\0'),
      fc.string(),
    );
    fc.assert(
      fc.property(fc.constantFrom(...places), hostile, (place, parts) => {
        expect(() => renderResourceFile({ ...config, ...place(parts.join('')) }, '9')).toThrow();
      }),
      { seed: 3, numRuns: 500 },
    );
  });

  it('refuses a missing minor, and a bad secret without showing it', () => {
    expect(() => renderResourceFile({ ...config, volumes: [{ ...volume, minor: -1 }] }, '9')).toThrow(
      'The minor -1',
    );
    expect(() => renderResourceFile({ ...config, sharedSecret: 'hunter2' }, '9')).toThrow(/^(?!.*hunter2)/);
  });
});

it('metadata has room for two bits per 4 KiB and the activity log, and little more', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2 ** 38 }), (sectors) => {
      const needed = 36 * 1024 + 2 * Math.ceil(sectors / 64 / 4096) * 4096;
      expect(metadataBytes(sectors * 512) - needed).toBeGreaterThanOrEqual(0);
      expect(metadataBytes(sectors * 512) - needed).toBeLessThanOrEqual(2 * 2 ** 20);
    }),
    { seed: 5 },
  );
});
