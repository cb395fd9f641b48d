import { readFile } from 'node:fs/promises';
import { runManager } from '@site-recovery/kube';
import { Provider } from './auth/provider';
import { RedirectFlow } from './auth/redirect-flow';
import { Sessions } from './auth/sessions';
import { SignInLimit } from './auth/sign-in-limit';
import { SignOuts } from './auth/sign-outs';
import { Users } from './auth/users';
import { parseFlags, providerOptions } from './flags';
import { watchQuorum } from './live/quorum-watches';
import { serveApi } from './server';
import { ConnectionTester } from './zones/connection-test';
import { ZoneViews } from './zones/views';

const flags = parseFlags();

await runManager({ component: 'site-recovery-backend', flags }, async (manager) => {
  const { client, log } = manager;
  const { notice, publicUrl: publicOrigin } = flags;
  const secret = await readFile(flags.cookieKeyFile, 'utf8');
  const options = await providerOptions(flags);
  const provider = options && new Provider(options, client);
  const watches = watchQuorum(manager);
  const services = {
    log,
    notice,
    publicOrigin,
    provider,
    redirectFlow: provider && new RedirectFlow(provider, secret),
    sessions: new Sessions({ secret, publicOrigin, provider, signOuts: new SignOuts(manager), log }),
    signInLimit: new SignInLimit(),
    users: new Users(client),
    ownClient: client,
    watches,
    views: manager.add(new ZoneViews(client, watches, log)),
    connectionTester: new ConnectionTester(client),
  };
  manager.add({ run: (signal) => serveApi(services, { host: flags.bindAddress, port: flags.port }, signal) });
});
