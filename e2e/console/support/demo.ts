import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { ensureToolchain } from '@site-recovery/sandbox';

export const ZONE = 'dr-production';
export const GROUP = 'production-pg';
export const PLAN = 'whole-site';
export const planPath = (name: string) => `/plans/details?namespace=${ZONE}&name=${name}`;
export const groupPath = (name: string) => `/groups/details?namespace=${ZONE}&name=${name}`;

const repository = fileURLToPath(new URL('../../..', import.meta.url));
const run = async (program: string, args: string[]) =>
  (await promisify(execFile)(program, args, { cwd: repository })).stdout;

export type Role = 'admin' | 'operator' | 'viewer';
export type Demo = Awaited<ReturnType<typeof startDemo>>;

/** The demo estate, or an empty install, started and driven by the commands that a user has. */
export async function startDemo({ empty }: { empty: boolean }) {
  const dir = await mkdtemp(join(tmpdir(), 'site-recovery-demo-'));
  const sandbox = (...args: string[]) => run('pnpm', ['--silent', 'sandbox', ...args, '--dir', dir]);
  await sandbox('up', '--port=0', ...(empty ? ['--empty'] : []));
  const { kubectl } = await ensureToolchain();
  const { consoleUrl, tokens } = JSON.parse(await readFile(join(dir, 'sandbox.json'), 'utf8')) as {
    consoleUrl: string;
    tokens: Record<Role, string>;
  };
  const runKubectl = (context: string, ...args: string[]) =>
    run(kubectl, [
      `--kubeconfig=${dir}/kubeconfig`,
      `--cache-dir=${dir}/kubectl`,
      `--context=${context}`,
      ...args,
    ]);
  return {
    dir,
    consoleUrl,
    tokens,
    sandbox,
    kubectl: runKubectl,
    get: async (context: string, ...args: string[]) =>
      JSON.parse(await runKubectl(context, 'get', '-o=json', ...args)),
    async create(object: object, context = 'quorum') {
      await writeFile(join(dir, 'object.json'), JSON.stringify(object));
      await runKubectl(context, 'create', '-f', join(dir, 'object.json'));
    },
    async stop() {
      await sandbox('down');
      await rm(dir, { recursive: true });
    },
  };
}
