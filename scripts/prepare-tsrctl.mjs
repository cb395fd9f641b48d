// Builds tsrctl for a tarball of this repository, and for an install from its git URL.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readFileSync, realpathSync, rmSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const { npm_config_user_agent: agent = '', npm_lifecycle_event: event } = process.env;

// `prepare` also follows every `pnpm install`, which needs no bundle. pnpm runs `prepack` when it does.
if (event === 'prepack' || !agent.startsWith('pnpm/')) {
  if (!existsSync('apps/tsrctl/node_modules')) installWithPnpm();
  execFileSync(process.execPath, ['../../scripts/bundle.mjs', 'tsrctl=src/main.ts'], {
    cwd: 'apps/tsrctl',
    stdio: ['ignore', 2, 2],
  });
  chmodSync('apps/tsrctl/dist/tsrctl.mjs', 0o755);
  undoLinkToClone();
}

/**
 * For `npm install --global <git URL>`, npm prepares its temporary clone with a second npm, which inherits --global
 * and links the clone in the package's place. The first would then unpack into the clone, and delete it.
 */
function undoLinkToClone() {
  const {
    npm_config_global_prefix: prefix,
    npm_package_name: name,
    _PACOTE_NO_PREPARE_: isSecondNpm,
  } = process.env;
  const clone = realpathSync('.');
  if (!prefix || isSecondNpm || !basename(clone).startsWith('git-clone')) return;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!existsSync(installed) || realpathSync(installed) !== clone) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

/** npm knows neither this workspace nor its lockfile. */
function installWithPnpm() {
  const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));
  // `npm install --global` would pass its own meaning on to npx.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(global|location|prefix)$/i.test(name)),
  );
  rmSync('node_modules', { recursive: true, force: true });
  const wanted = ['--filter', '.', '--filter', '@site-recovery/tsrctl...'];
  execFileSync(
    'npx',
    ['--yes', packageManager, 'install', '--frozen-lockfile', '--ignore-scripts', ...wanted],
    {
      env,
      stdio: ['ignore', 2, 2],
    },
  );
}
