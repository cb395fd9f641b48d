// For scripts that need a program and no cluster. It loads far less than the index.
export { readContainerfile } from './system/containerfile';
export { run } from './system/run';
export { ensureHelm } from './toolchain';
