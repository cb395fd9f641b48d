import { createHash } from 'node:crypto';
import type { Client, ResourceType } from '@site-recovery/kube';
import * as oauth from 'openid-client';
import { z } from 'zod';

/** A bearer token for the quorum cluster. */
export interface Grant {
  token: string;
  /** Whether the provider issued it to the console. A pasted token is the user's own, and is never revoked. */
  issued?: boolean;
  renewal?: { refreshToken: string; dueAtMs: number };
}

/** What the browser carries to the provider and back, sealed. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

export interface ProviderOptions {
  method: 'oidc' | 'openshift';
  /** On the sign-in button. */
  name: string;
  /** OpenShift's is found through its API server. */
  issuer: URL | undefined;
  clientId: string;
  /** Without one it is a public client, which PKCE alone protects. */
  clientSecret: string | undefined;
  scopes: string;
  redirectUri: string;
  fetch: oauth.CustomFetch;
}

const TIMEOUT_SECONDS = 10;
/** The part of a token's life after which it is renewed. */
const RENEW_AFTER = 0.75;

const https = z.url({ protocol: /^https$/ });
const openShiftMetadata = z.object({ issuer: https, authorization_endpoint: https, token_endpoint: https });

const OwnOpenShiftToken: ResourceType<unknown> = {
  apiVersion: 'oauth.openshift.io/v1',
  kind: 'UserOAuthAccessToken',
  plural: 'useroauthaccesstokens',
  namespaced: false,
};

export function newChallenge(): Challenge {
  return { state: oauth.randomState(), nonce: oauth.randomNonce(), verifier: oauth.randomPKCECodeVerifier() };
}

/**
 * The code flow with PKCE, against an OIDC issuer or OpenShift's OAuth server. Either must be one whose tokens the
 * quorum cluster accepts: Kubernetes takes an issuer's ID token, and OpenShift its own access token.
 */
export class Provider {
  private discovered: Promise<oauth.Configuration> | undefined;

  constructor(
    readonly options: ProviderOptions,
    private readonly quorum: Client,
  ) {}

  async authorizationUrl({ state, nonce, verifier }: Challenge): Promise<URL> {
    const { method, scopes, redirectUri } = this.options;
    return oauth.buildAuthorizationUrl(await this.configuration(), {
      redirect_uri: redirectUri,
      scope: scopes,
      state,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      ...(method === 'oidc' && { nonce }),
      // The standard has an issuer ignore `offline_access` without this.
      ...(scopes.split(' ').includes('offline_access') && { prompt: 'consent' }),
    });
  }

  /** `search` is the query with which the browser came back. */
  async redeem(search: string, { state, nonce, verifier }: Challenge): Promise<Grant> {
    const tokens = await oauth.authorizationCodeGrant(
      await this.configuration(),
      new URL(search, this.options.redirectUri),
      {
        expectedState: state,
        pkceCodeVerifier: verifier,
        ...(this.options.method === 'oidc' && { expectedNonce: nonce }),
      },
    );
    return this.grantOf(tokens);
  }

  async renew(refreshToken: string): Promise<Grant> {
    return this.grantOf(
      await oauth.refreshTokenGrant(await this.configuration(), refreshToken),
      refreshToken,
    );
  }

  /** An ID token cannot be revoked, but what renews it can. */
  async revoke({ token, renewal }: Grant): Promise<void> {
    if (this.options.method === 'openshift') {
      const digest = createHash('sha256')
        .update(token.replace(/^sha256~/, ''))
        .digest('base64url');
      await this.quorum.withToken(token).delete(OwnOpenShiftToken, { name: `sha256~${digest}` });
      return;
    }
    const configuration = await this.configuration();
    if (renewal && configuration.serverMetadata().revocation_endpoint) {
      await oauth.tokenRevocation(configuration, renewal.refreshToken);
    }
  }

  private grantOf(
    tokens: oauth.TokenEndpointResponse & oauth.TokenEndpointResponseHelpers,
    lastRefreshToken?: string,
  ): Grant {
    if (this.options.method === 'openshift') return { token: tokens.access_token, issued: true };
    const claims = tokens.claims();
    if (!tokens.id_token || !claims) throw new Error('The issuer gave no ID token.');
    const refreshToken = tokens.refresh_token ?? lastRefreshToken;
    // By its length and not by its end, since the issuer's clock is not ours.
    const dueAtMs = Date.now() + (claims.exp - claims.iat) * 1000 * RENEW_AFTER;
    return {
      token: tokens.id_token,
      issued: true,
      renewal: refreshToken ? { refreshToken, dueAtMs } : undefined,
    };
  }

  /** On first use, so that the console starts, and takes pasted tokens, with the provider away. */
  private configuration(): Promise<oauth.Configuration> {
    this.discovered ??= this.discover().catch((error: unknown) => {
      this.discovered = undefined;
      throw error;
    });
    return this.discovered;
  }

  private async discover(): Promise<oauth.Configuration> {
    const { issuer, clientId, clientSecret, fetch } = this.options;
    const server: oauth.ServerMetadata = issuer
      ? (
          await oauth.discovery(issuer, clientId, undefined, undefined, {
            timeout: TIMEOUT_SECONDS,
            [oauth.customFetch]: fetch,
          })
        ).serverMetadata()
      : openShiftMetadata.parse(
          await this.quorum.request({ path: '/.well-known/oauth-authorization-server' }),
        );
    // The standard's default is Basic, but servers disagree on how its two parts are escaped.
    const takesPost = !issuer || server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    const withSecret = takesPost ? oauth.ClientSecretPost : oauth.ClientSecretBasic;
    const configuration = new oauth.Configuration(
      server,
      clientId,
      undefined,
      clientSecret ? withSecret(clientSecret) : oauth.None(),
    );
    configuration.timeout = TIMEOUT_SECONDS;
    configuration[oauth.customFetch] = fetch;
    return configuration;
  }
}
