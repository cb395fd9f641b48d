import { z } from 'zod';
import { SelfSubjectAccessReview } from '../builtins';
import type { Client } from './client';
import type { RequestOptions } from './transport';

const RULES_REVIEWS = '/apis/authorization.k8s.io/v1/selfsubjectrulesreviews';
/** A rules review needs a namespace. In one that does not exist, only cluster-wide rules apply. */
const NO_NAMESPACE = 'site-recovery-no-such-namespace';

const names = z.array(z.string()).nullish();
const policyRule = z.object({
  apiGroups: names,
  resources: names,
  verbs: z.array(z.string()),
  resourceNames: names,
});
type PolicyRule = z.infer<typeof policyRule>;
const rulesReview = z.object({
  status: z.object({ resourceRules: z.array(policyRule).nullish(), incomplete: z.boolean().optional() }),
});

export interface Right {
  verb: string;
  group: string;
  /** With its subresource, as in a rule: `pods/log`. */
  resource: string;
  name?: string;
}

/** What `needed` allows and `held` does not, by RBAC's own matching. */
export function rightsBeyond(held: PolicyRule[], needed: PolicyRule[]): Right[] {
  const rights = needed.flatMap(({ apiGroups, resources, verbs, resourceNames }) =>
    (apiGroups ?? []).flatMap((group) =>
      (resources ?? []).flatMap((resource) =>
        verbs.flatMap((verb) =>
          (resourceNames?.length ? resourceNames : [undefined]).map((name) => ({
            verb,
            group,
            resource,
            name,
          })),
        ),
      ),
    ),
  );
  return rights.filter((right) => !held.some((rule) => allows(rule, right)));
}

function allows({ apiGroups, resources, verbs, resourceNames }: PolicyRule, right: Right): boolean {
  const has = (list: string[] | null | undefined, item: string): boolean =>
    !!list?.some((entry) => entry === '*' || entry === item);
  return (
    has(verbs, right.verb) &&
    has(apiGroups, right.group) &&
    (has(resources, right.resource) || has(resources, right.resource.replace(/^[^/]*\//, '*/'))) &&
    (!resourceNames?.length || resourceNames.some((name) => name === right.name))
  );
}

/** Which of these cluster-wide rules the client's account lacks. With RBAC alone, that takes one request. */
export async function missingRights(
  client: Client,
  needed: PolicyRule[],
  options: RequestOptions = {},
): Promise<Right[]> {
  const body = { spec: { namespace: NO_NAMESPACE } };
  const { status } = rulesReview.parse(
    await client.request({ ...options, method: 'POST', path: RULES_REVIEWS, body }),
  );
  const unlisted = rightsBeyond(status.resourceRules ?? [], needed);
  if (!status.incomplete) return unlisted;

  // An authorizer that cannot list its rules, as a cloud provider's, may still allow them.
  const reviews = await Promise.all(
    unlisted.map(({ resource: path, ...right }) => {
      const [resource, subresource] = path.split('/');
      return client.create(
        SelfSubjectAccessReview,
        { spec: { resourceAttributes: { ...right, resource, subresource } } },
        options,
      );
    }),
  );
  return unlisted.filter((_right, index) => !reviews[index]?.status?.allowed);
}

/** `get, list jobs.batch; get pods/log`, for the first few resources. */
export function describeRights(rights: Right[], most = 4): string {
  const verbsOf = new Map<string, Set<string>>();
  for (const { verb, group, resource } of rights) {
    const key = group ? resource.replace(/$|\//, `.${group}$&`) : resource;
    verbsOf.set(key, (verbsOf.get(key) ?? new Set()).add(verb));
  }
  const phrases = [...verbsOf].map(([resource, verbs]) => `${[...verbs].join(', ')} ${resource}`);
  const rest = phrases.length > most ? [`and ${phrases.length - most} more`] : [];
  return [...phrases.slice(0, most), ...rest].join('; ');
}
