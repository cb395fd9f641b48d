// One line a command. Each module exports a function that returns its Command; help sorts them by name.
export { evacuateCommand, nodesCommand } from './drain';
export { forceResumeCommand } from './force-resume';
export { rebuildSiteCommand } from './rebuild-site';
export { reseedCommand } from './reseed';
export { hookCommand } from './hook';
export { reportCommand } from './report';
export { planCommand } from './plan';
export { recoverSiteCommand } from './recover-site';
export { scheduleCommand } from './schedule';
export { zoneCredentialCommand } from './zone-credential';
export { drillCommand } from './drill';
export { failoverCommand } from './failover';
export { abortCommand, followCommand } from './operations';
export { protectCommand } from './protect';
export { statusCommand } from './status';
export { unprotectCommand } from './unprotect';
export { doctorCommand } from './doctor';
export { gatherCommand } from './gather';
