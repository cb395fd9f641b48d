// A finished operation's report, as a page of its own or a file.
import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { FailoverRequest, PlanRun, TestFailover } from '@site-recovery/api';
import {
  buildReport,
  isReportable,
  renderReportHtml,
  REPORT_STYLE,
  type Report,
  type Reportable,
} from '@site-recovery/api/report';
import type { Client, ResourceType } from '@site-recovery/kube';
import { TRPCError } from '@trpc/server';
import { getHTTPStatusCodeFromError } from '@trpc/server/http';
import { z } from 'zod';
import type { Services } from './context';
import { fromKubernetes, notSignedIn } from './errors';
import { ref } from './routes/inputs';

export const REPORT_PATH = '/api/report';

const KINDS = { FailoverRequest, TestFailover, PlanRun };

const query = ref.extend({
  kind: z.enum(['FailoverRequest', 'TestFailover', 'PlanRun']),
  format: z.enum(['html', 'json']).default('html'),
  download: z.stringbool().default(false),
});

/** A report holds what hooks printed. It may use its own stylesheet and nothing else, and only the console frames it. */
const POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${createHash('sha256').update(REPORT_STYLE).digest('base64')}'`,
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
].join('; ');

async function reportOf(client: Client, { kind, namespace, name }: z.infer<typeof query>): Promise<Report> {
  const type: ResourceType<Reportable> = KINDS[kind];
  const operation = await client.get(type, { namespace, name });
  if (!operation)
    throw new TRPCError({ code: 'NOT_FOUND', message: `There is no ${kind} named ${name} in ${namespace}.` });
  if (!isReportable(operation))
    throw new TRPCError({
      code: 'CONFLICT',
      message: `${name} has not finished. Its report comes when it has.`,
    });
  return buildReport(operation);
}

async function answer(
  { sessions, users }: Services,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (request.method !== 'GET')
    throw new TRPCError({ code: 'METHOD_NOT_SUPPORTED', message: 'Ask for a report with GET.' });
  const session = await sessions.resume({ request, response });
  if (!session) throw notSignedIn();
  const asked = query.safeParse(
    Object.fromEntries(new URLSearchParams(request.url?.slice(REPORT_PATH.length))),
  );
  if (!asked.success) throw new TRPCError({ code: 'BAD_REQUEST', message: z.prettifyError(asked.error) });

  const { name, format, download } = asked.data;
  const report = await reportOf(users.of(session).client, asked.data);
  const body = format === 'html' ? renderReportHtml(report) : `${JSON.stringify(report, null, 2)}\n`;
  response.writeHead(200, {
    'Content-Type': `${format === 'html' ? 'text/html' : 'application/json'}; charset=utf-8`,
    'Content-Disposition': `${download ? 'attachment' : 'inline'}; filename="${name}-report.${format}"`,
  });
  response.end(body);
}

/** It reads with the user's own token. A refusal is plain text. */
export async function serveReport(
  services: Services,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  response.setHeader('Content-Security-Policy', POLICY);
  try {
    await answer(services, request, response);
  } catch (error) {
    const refusal = error instanceof TRPCError ? error : fromKubernetes(error);
    if (!refusal) services.log.error({ err: error }, 'Cannot make a report');
    response.writeHead(refusal ? getHTTPStatusCodeFromError(refusal) : 500, {
      'Content-Type': 'text/plain; charset=utf-8',
    });
    response.end(`${refusal?.message ?? 'The console’s backend failed. Its log has the cause.'}\n`);
  }
}
