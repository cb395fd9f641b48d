import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Client, Logger } from '@site-recovery/kube';
import type { Provider } from './auth/provider';
import type { RedirectFlow } from './auth/redirect-flow';
import type { Session, Sessions } from './auth/sessions';
import type { SignInLimit } from './auth/sign-in-limit';
import type { Users } from './auth/users';
import type { Connection } from './live/connection';
import type { QuorumWatches } from './live/quorum-watches';
import type { ConnectionTester } from './zones/connection-test';
import type { ZoneViews } from './zones/views';

/** What the process has one of. */
export interface Services {
  log: Logger;
  notice: string | undefined;
  publicOrigin: string | undefined;
  /** Both are undefined if a pasted token is the only way in. */
  provider: Provider | undefined;
  redirectFlow: RedirectFlow | undefined;
  sessions: Sessions;
  signInLimit: SignInLimit;
  users: Users;
  /** The backend's own account. Review the user's access before anything is done with it. */
  ownClient: Client;
  /** Filled with the backend's own account, so nothing leaves them without the reader's access being reviewed. */
  watches: QuorumWatches;
  views: ZoneViews;
  connectionTester: ConnectionTester;
}

/** What one call has. A call over HTTP has a `response`, and one over the WebSocket a `connection`. */
export interface Context extends Services {
  request: IncomingMessage;
  session: Session | undefined;
  response?: ServerResponse;
  connection?: Connection;
}
