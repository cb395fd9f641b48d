import type { DrainEffect, DrainPreview, HeldVm, ZoneObjects } from '@site-recovery/api';
import { useMemo } from 'react';
import { useLiveDrills, useLiveGroups, useLiveProtections, type Problem } from '../client/live';
import type { Shown } from '../components/status';

export const DRAIN_STATES: Record<DrainPreview['state'], Shown> = {
  InService: { tone: 'good', text: 'In service' },
  Cordoned: { tone: 'barred', text: 'Cordoned' },
  Draining: { tone: 'busy', text: 'Draining' },
  Drained: { tone: 'off', text: 'Drained' },
};

const EFFECTS: Record<DrainEffect, Shown> = {
  PausesReplication: { tone: 'good', text: 'Replication pauses' },
  StaysOff: { tone: 'off', text: 'Stays off' },
  MigratesVm: { tone: 'good', text: 'Live-migrates' },
  StopsVm: { tone: 'warning', text: 'Shuts down' },
  WaitsForVm: { tone: 'warning', text: 'Holds the drain up' },
  WaitsForProtection: { tone: 'waiting', text: 'May hold the drain up' },
};

/** What a drain would do to a VM, or how far one has come with it. */
export function showEffect({ effect, explanation, drain }: HeldVm): Shown & { detail: string | undefined } {
  if (!drain) return { ...EFFECTS[effect], detail: explanation };
  if (drain.state === 'LetGo') return { tone: 'off', text: 'Disks let go', detail: explanation };
  return drain.state === 'Waiting'
    ? { tone: 'warning', text: 'Holds the drain up', detail: drain.message }
    : { tone: 'busy', text: 'Letting go', detail: drain.message };
}

/** All that `previewDrain` reads, kept live. */
export function useZoneObjects(namespace: string): { objects?: ZoneObjects; problem?: Problem } {
  const { items: requests, problem } = useLiveProtections({ namespace });
  const { items: groups, problem: groupProblem } = useLiveGroups({ namespace });
  const { items: drills, problem: drillProblem } = useLiveDrills({ namespace, unfinished: true });
  const objects = useMemo(
    () => requests && groups && drills && { requests, groups, drills },
    [requests, groups, drills],
  );
  return { objects, problem: problem ?? groupProblem ?? drillProblem };
}
