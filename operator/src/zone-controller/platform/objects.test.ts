import { expect, test } from 'vitest';
import { originOf, route } from './objects';
import { readSettings } from './settings';

const seenBy = (...ingress: [string, string][]) => ({
  ...route('system'),
  status: {
    ingress: ingress.map(([host, status]) => ({ host, conditions: [{ type: 'Admitted', status }] })),
  },
});

test('the console’s address is the first host that a router has admitted', () => {
  expect(originOf(seenBy(['taken.example', 'False'], ['ours.example', 'True']))).toBe('https://ours.example');
});

test('a Route that is new, refused or without TLS gives no address', () => {
  expect(originOf(route('system'))).toBeUndefined();
  expect(originOf(seenBy(['taken.example', 'False']))).toBeUndefined();
  expect(originOf({ ...seenBy(['ours.example', 'True']), spec: {} })).toBeUndefined();
});

test('with no settings, as when the console is left out, nothing is wanted', () => {
  expect(readSettings({})).toEqual({
    byOlm: false,
    wantsRoute: false,
    wantsSignIn: false,
    origin: undefined,
  });
});

test('an address loses its path, and a bad setting is named', () => {
  expect(readSettings({ CONSOLE_URL: 'https://dr.example/x/' }).origin).toBe('https://dr.example');
  expect(() => readSettings({ CONSOLE_URL: 'dr.example' })).toThrow(/config\.env[^]*CONSOLE_URL/);
  expect(() => readSettings({ CONSOLE_ROUTE: 'maybe' })).toThrow(/CONSOLE_ROUTE/);
});
