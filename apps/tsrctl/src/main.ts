#!/usr/bin/env node
import { run } from './cli/program';
import * as commands from './commands';

await run(Object.values(commands).map((define) => define()));
