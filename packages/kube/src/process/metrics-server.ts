import { createServer, type Server } from 'node:https';
import { register } from 'prom-client';
import { METRICS_READER, type MetricsAccess } from './metrics-access';
import { textPages } from './serve';

const YEAR_MS = 365 * 86_400_000;
const HOW = `Send the bearer token of an account that may get the non-resource URL /metrics, or of this namespace’s ServiceAccount ${METRICS_READER}.`;
const REFUSALS = {
  401: `Unauthorized. ${HOW}`,
  403: `Forbidden. ${HOW}`,
  429: 'Too many tokens are being reviewed. Try again.',
  503: 'The API server cannot review this token now. Try again.',
};

/** Serves /metrics over TLS, with a certificate of its own making. */
export async function metricsServer(access: MetricsAccess, component: string): Promise<Server> {
  // Loaded here, so that tsrctl does not pay for it.
  const { createAuthority, issueServingCertificate } = await import('../helpers/certificates');
  const validity = { notBefore: new Date(), notAfter: new Date(Date.now() + 10 * YEAR_MS) };
  const authority = await createAuthority(component, validity);
  const { certificate: cert, key } = await issueServingCertificate(authority, [component], validity);
  const pages = textPages({ '/metrics': () => register.metrics() }, register.contentType);
  return createServer({ cert, key }, (request, response) => {
    void access.check(request.headers.authorization).then((status) => {
      if (status === 200) pages(request, response);
      else
        response
          .writeHead(status, { 'content-type': 'text/plain; charset=utf-8' })
          .end(`${REFUSALS[status]}\n`);
    });
  });
}
