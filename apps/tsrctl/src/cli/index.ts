// What a command is built from.
export { Failure, UsageError } from './errors';
export { parseDurationFlag, parseSeconds, parseVm, repeatable } from './flags';
export { followOperation, type OperationView, runOperation, waitOption, type WaitFlags } from './operation';
export { age, note, printData, say, table, type Table } from './output';
export { action, examples } from './program';
export type { Session } from './session';
