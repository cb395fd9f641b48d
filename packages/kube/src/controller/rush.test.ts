import { expect, it } from 'vitest';
import { Rush } from './rush';

function setUp() {
  const clock = { now: 0 };
  const rush = new Rush(() => clock.now);
  const note = (keys, everyMs) => {
    for (const key of keys) {
      clock.now += everyMs;
      rush.note(String(key));
    }
  };
  return { clock, rush, note };
}
const many = [...Array(30).keys()];

it('is on while work on many keys goes on, and ends with a lull', () => {
  const { clock, rush, note } = setUp();
  note(many, 100);
  expect([rush.size, rush.lastedMs]).toEqual([30, 2900]);
  clock.now += 1000;
  expect([rush.size, rush.lastedMs]).toEqual([0, 0]);
});

it('is not begun by a few busy keys, nor by many that come slowly', () => {
  const { rush, note } = setUp();
  note(
    many.map((key) => key % 3),
    10,
  );
  expect(rush.size).toBe(0);
  note(many, 1000);
  expect(rush.size).toBe(0);
});

it('of news outlasts a longer lull once it is large, but not an endless one', () => {
  const clock = { now: 0 };
  const rush = Rush.ofNews(() => clock.now);
  for (let key = 0; key < 500; key++) rush.note(String(key));
  clock.now = 3900;
  expect(rush.size).toBe(500);
  clock.now = 4000;
  expect(rush.size).toBe(0);
});
