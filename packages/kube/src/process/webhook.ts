import { createHash, timingSafeEqual } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer, type Server } from 'node:https';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { z } from 'zod';
import { errorMessage } from '../client/errors';
import { decode, type JsonPatchOperation, type KubeObject, type ResourceType } from '../resource';
import type { Logger } from './logger';
import { serve } from './serve';

/** A review holds two objects, and the API server accepts none over 3 MiB. */
const MAX_BODY_BYTES = 7 * 1024 * 1024;
/**
 * The API server keeps a connection idle for 90 s, also one that it opened in a burst and has not used yet.
 * If we gave up on it first, our 408 could become the answer to its next review.
 */
const PATIENCE_MS = 120_000;

const rawObject = z.looseObject({ metadata: z.looseObject({ name: z.string().default('') }) }).nullish();
const reviewSchema = z.object({
  request: z.object({
    uid: z.string(),
    operation: z.enum(['CREATE', 'UPDATE', 'DELETE', 'CONNECT']),
    namespace: z.string().optional(),
    userInfo: z.object({ username: z.string().default(''), groups: z.array(z.string()).default([]) }),
    dryRun: z.boolean().default(false),
    object: rawObject,
    oldObject: rawObject,
  }),
});
type RawRequest = z.infer<typeof reviewSchema>['request'];

export interface AdmissionRequest<T> extends Omit<RawRequest, 'object' | 'oldObject'> {
  /** Absent on DELETE. */
  object?: T;
  /** Absent on CREATE. */
  oldObject?: T;
}

export interface Verdict {
  /** Refuses the request, with this message. */
  deny?: string;
  /** Makes the refusal a 429 in place of a 403, so that the client tries again. */
  retryable?: boolean;
  warnings?: string[];
}

export interface Mutation extends Verdict {
  patch?: JsonPatchOperation[];
}

/** Undefined admits the request as it is. Throwing refuses it. */
type Handler<T, Result> = (request: AdmissionRequest<T>) => Result | undefined | Promise<Result | undefined>;

export interface WebhookServerOptions {
  host: string;
  port: number;
  /** Holds tls.crt and tls.key. They may appear or change at any time. */
  certDir: string;
  log: Logger;
}

/** Serves admission webhooks over TLS. Add it to a Manager, with `ready` as a ready check. */
export class WebhookServer {
  private readonly server: Server;
  private readonly routes = new Map<string, (request: RawRequest) => Promise<Mutation | undefined>>();
  private readonly secrets = new Map<string, () => string | undefined>();
  private readonly log: Logger;
  private certificate: string | undefined;
  private certificateProblem: string | undefined;

  constructor(private readonly options: WebhookServerOptions) {
    this.log = options.log.withDefaults({ reconciler: 'webhooks', kind: 'AdmissionReview' });
    const timeouts = {
      headersTimeout: PATIENCE_MS,
      requestTimeout: PATIENCE_MS,
      keepAliveTimeout: PATIENCE_MS,
    };
    this.server = createServer(timeouts, (request, response) => {
      this.handle(request, response).catch(() => response.destroy());
    });
    // The API server keeps its connections, so reading two small files for each new one costs nothing.
    this.server.prependListener('connection', () => this.loadCertificate());
  }

  /** Whether it listens and has a certificate. */
  get ready(): boolean {
    this.loadCertificate();
    return this.server.listening && this.certificate !== undefined;
  }

  validate<T>(path: string, type: ResourceType<T>, handler: Handler<T, Verdict>): this {
    return this.mutate(path, type, handler);
  }

  mutate<T>(path: string, type: ResourceType<T>, handler: Handler<T, Mutation>): this {
    const read = (raw: KubeObject | null | undefined): T | undefined => (raw ? decode(type, raw) : undefined);
    this.routes.set(path, async (request) =>
      handler({ ...request, object: read(request.object), oldObject: read(request.oldObject) }),
    );
    return this;
  }

  /** Serves this webhook only at `<path>/<secret>`, and nowhere while there is no secret. */
  requireSecret(path: string, secret: () => string | undefined): this {
    this.secrets.set(path, secret);
    return this;
  }

  run(signal: AbortSignal): Promise<void> {
    return serve(this.server, this.options, signal);
  }

  /** A pair that is missing, broken or half replaced leaves the last good one in use. */
  private loadCertificate(): void {
    const { certDir } = this.options;
    try {
      const cert = readFileSync(join(certDir, 'tls.crt'), 'utf8');
      if (cert === this.certificate) return;
      const pair = { cert, key: readFileSync(join(certDir, 'tls.key'), 'utf8') };
      if (!pair.cert || !pair.key) throw new Error('tls.crt or tls.key is empty');
      createSecureContext(pair);
      this.server.setSecureContext(pair);
      this.certificate = cert;
      this.certificateProblem = undefined;
      this.log.info({ certDir }, 'Loaded the webhook certificate');
    } catch (error) {
      const problem = errorMessage(error);
      if (problem !== this.certificateProblem)
        this.log.error({ certDir, problem }, 'Cannot load the webhook certificate');
      this.certificateProblem = problem;
    }
  }

  private async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const refuse = (code: number, text: string): void => {
      response.writeHead(code, { 'content-type': 'text/plain', connection: 'close' }).end(`${text}\n`);
    };
    const [, path = '', given] = /^(\/[^/?]*)(?:\/([^?]*))?/.exec(request.url ?? '') ?? [];
    const route = this.routes.get(path);
    const secret = this.secrets.get(path);
    if (!route || !(secret ? isSameSecret(given, secret()) : given === undefined)) {
      refuse(404, 'There is no webhook at this path.');
      return;
    }
    if (request.method !== 'POST') {
      refuse(405, 'POST an AdmissionReview.');
      return;
    }
    const body = await readBody(request);
    if (body === undefined) {
      refuse(413, `A review may have at most ${MAX_BODY_BYTES} bytes.`);
      return;
    }
    const review = parseReview(body);
    if (!review) {
      refuse(400, 'The body is not an AdmissionReview.');
      return;
    }

    const result = await route(review).catch((error: unknown): Mutation => {
      if (!(error instanceof z.ZodError)) this.log.error({ err: error, path }, 'A webhook failed');
      return { deny: errorMessage(error) };
    });
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(answer(review.uid, result ?? {})));
  }
}

function isSameSecret(given: string | undefined, secret: string | undefined): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return !!given && !!secret && timingSafeEqual(digest(given), digest(secret));
}

async function readBody(request: IncomingMessage): Promise<string | undefined> {
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return undefined;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function parseReview(body: string): RawRequest | undefined {
  try {
    return reviewSchema.parse(JSON.parse(body)).request;
  } catch {
    return undefined;
  }
}

function answer(uid: string, { deny, retryable, warnings, patch = [] }: Mutation): object {
  const change = { patchType: 'JSONPatch', patch: Buffer.from(JSON.stringify(patch)).toString('base64') };
  const refusal = retryable ? { code: 429 } : { code: 403, reason: 'Forbidden' };
  const verdict =
    deny === undefined
      ? { allowed: true, ...(patch.length > 0 && change) }
      : { allowed: false, status: { ...refusal, message: deny } };
  return {
    apiVersion: 'admission.k8s.io/v1',
    kind: 'AdmissionReview',
    response: { uid, warnings, ...verdict },
  };
}
