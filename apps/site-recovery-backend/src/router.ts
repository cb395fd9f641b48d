import { dayTwo } from './routes/day-two';
import { drills } from './routes/drills';
import { failovers } from './routes/failovers';
import { groups } from './routes/groups';
import { hooks } from './routes/hooks';
import { components, events, nodes, replication, rpoEvents, sites, vms } from './routes/observed';
import { permissions } from './routes/permissions';
import { plans, runs } from './routes/plans';
import { protections } from './routes/protections';
import { schedules } from './routes/schedules';
import { session } from './routes/session';
import { settings } from './routes/settings';
import { zones } from './routes/zones';
import { router } from './trpc';

/** Each route is `<things>.<verb>`. The names are a promise to clients: add, and never rename. */
export const appRouter = router({
  session,
  permissions,
  zones,
  settings,
  sites,
  nodes,
  components,
  vms,
  protections,
  groups,
  failovers,
  drills,
  plans,
  runs,
  hooks,
  schedules,
  ...dayTwo,
  replication,
  rpoEvents,
  events,
});
