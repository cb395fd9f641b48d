import { expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { inert, table } from './output';
import { progressOn } from './progress';

const HOSTILE = 'a\x1b]0;title\x07\x1b[2J\x9b31m\r\b\u202eb\x7f';
const DRIVES_TERMINAL = /(?!\n)[\p{Cc}\p{Bidi_Control}]/u;

it('leaves nothing that drives a terminal, and keeps JSON and YAML what they were', () => {
  const [json, yaml] = [inert(JSON.stringify({ text: HOSTILE })), inert(stringify({ text: HOSTILE }))];
  expect(inert(HOSTILE) + json + yaml).not.toMatch(DRIVES_TERMINAL);
  expect([JSON.parse(json), parse(yaml)]).toEqual([{ text: HOSTILE }, { text: HOSTILE }]);
});

it('keeps a cell on its row', () => {
  expect(
    table({
      headers: ['VM', 'RPO', 'Message'],
      rows: [
        ['db\nweb', undefined, undefined],
        ['é', 0, 'ok'],
      ],
    }).split('\n'),
  ).toEqual(['VM       RPO   MESSAGE', 'db web   -', 'é        0     ok']);
});

it.each([true, false])('shows progress as text alone (terminal: %s)', (isTTY) => {
  let written = '';
  const progress = progressOn({ isTTY, write: (text: string) => (written += text) } as any);
  progress.show({
    headline: HOSTILE,
    steps: [{ name: HOSTILE, startedAt: '2030-01-01T00:00:00Z', completedAt: '2030-01-01T00:00:02Z' }],
    details: { headers: ['VM', 'Message'], rows: [[HOSTILE, HOSTILE]] },
  });
  progress.end();
  expect(written).toContain('2.0 s');
  expect(written).not.toMatch(DRIVES_TERMINAL);
});
