import { expect, test } from 'vitest';
import { Turnstile } from './turnstile';

const [CALM, BEHIND] = [20, 400];

function setUp() {
  const clock = { now: 0 };
  const open: any[] = [];
  let changed: any;
  const failovers: any = { byIndex: () => [...open], onChange: (handler) => (changed = handler) };
  const turnstile = new Turnstile(failovers, () => clock.now);
  const add = (vms: number, state = 'WaitingForRoom', failoverType = 'planned') => {
    const name = `failover-${open.length}`;
    const startedAt = new Date(open.length).toISOString();
    const status = { step: { state }, startedAt, vmStatuses: Array(vms).fill({}) };
    open.push({ metadata: { name, uid: name }, spec: { failoverType }, status });
    return open.at(-1);
  };
  const moveOn = (failover, state: string) => {
    failover.status.step = { state };
    changed(failover, failover);
  };
  return { clock, open, turnstile, add, moveOn };
}

test('the first hundred VMs go at once, however slow the servers are, and before any status says so', () => {
  const { turnstile, add } = setUp();
  const failovers = Array.from({ length: 7 }, () => add(20));
  const waits = failovers.toReversed().map((failover) => turnstile.ask(failover, BEHIND));
  expect(waits.toReversed().map((ms) => ms === 0)).toEqual([true, true, true, true, true, false, false]);
  expect(turnstile.line).toEqual(failovers.slice(5));
});

test('while the servers keep up, the rest follow in order without waiting for any guest', () => {
  const { clock, turnstile, add, moveOn } = setUp();
  const [first, second, third] = [add(100), add(20), add(20)];
  expect(turnstile.ask(first, CALM)).toBe(0);
  moveOn(first, 'StoppingSource');
  expect(turnstile.ask(second, CALM)).toBeGreaterThan(0);
  clock.now += 1000;
  expect(turnstile.ask(third, CALM)).toBeGreaterThan(0);
  expect(turnstile.ask(second, CALM)).toBe(0);
  clock.now += 200;
  expect(turnstile.ask(third, CALM)).toBe(0);
});

test('while they are behind, the next waits until there is room, or for ten seconds', () => {
  const { clock, open, turnstile, add, moveOn } = setUp();
  const [first, second, third] = [add(100), add(20), add(20)];
  turnstile.ask(first, BEHIND);
  moveOn(first, 'StartingVMs');
  clock.now += 9000;
  expect(turnstile.ask(second, BEHIND)).toBeGreaterThan(0);
  clock.now += 1000;
  expect(turnstile.ask(second, BEHIND)).toBe(0);
  expect(turnstile.ask(third, BEHIND)).toBeGreaterThan(0);
  open.shift();
  expect(turnstile.ask(third, BEHIND)).toBe(0);
});

test('an unplanned failover goes before planned ones that came earlier', () => {
  const { turnstile, add } = setUp();
  add(100, 'StartingVMs');
  const [planned, unplanned] = [add(20), add(20, 'WaitingForRoom', 'unplanned')];
  expect([planned, unplanned].map((failover) => turnstile.ask(failover, CALM) === 0)).toEqual([false, true]);
});

test.each(['Checking', 'WaitingToStop', 'WaitingToMove'])('failovers in %s take no room', (state) => {
  const { turnstile, add } = setUp();
  add(500, state);
  const [first, second] = [add(20), add(20)];
  expect([turnstile.ask(first, BEHIND), turnstile.ask(second, BEHIND)]).toEqual([0, 0]);
});

test('one that was let in under an earlier leader, and waits for its checks, holds up nobody', () => {
  const { turnstile, add } = setUp();
  const [rechecking, next] = [add(100), add(20)];
  rechecking.status.step.deadline = new Date().toISOString();
  expect([turnstile.ask(next, BEHIND), turnstile.ask(rechecking, BEHIND)]).toEqual([0, 0]);
});
