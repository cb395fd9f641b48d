// One line a command. Each module exports a function that returns its Command; help sorts them by name.
export { forceResumeCommand } from './force-resume';
export { rebuildSiteCommand } from './rebuild-site';
export { reseedCommand } from './reseed';
export { hookCommand } from './hook';
export { reportCommand } from './report';
export { planCommand } from './plan';
export { recoverSiteCommand } from './recover-site';
export { scheduleCommand } from './schedule';
