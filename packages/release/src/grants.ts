import { z } from 'zod';
import type { Manifest } from './charts';

const names = z.array(z.string());
const roleSchema = z.object({
  rules: z.array(
    z.strictObject({ apiGroups: names, resources: names, resourceNames: names.optional(), verbs: names }),
  ),
});
const bindingSchema = z.object({
  roleRef: z.object({ kind: z.string(), name: z.string() }),
  subjects: z.array(z.object({ kind: z.literal('ServiceAccount'), name: z.string() })),
});

export type Rule = z.infer<typeof roleSchema>['rules'][number];

/** A role, and who holds it. */
export interface Grant {
  role: Manifest;
  rules: Rule[];
  /** None for a role that is there for people to be bound to. */
  account: string | undefined;
  isClusterWide: boolean;
}

export function isBinding({ kind }: Manifest): boolean {
  return kind === 'RoleBinding' || kind === 'ClusterRoleBinding';
}

export function grantsOf(chart: Manifest[]): Grant[] {
  const bindings = chart.filter(isBinding).map((it) => ({ kind: it.kind, ...bindingSchema.parse(it) }));
  const roles = chart.filter(({ kind }) => kind === 'Role' || kind === 'ClusterRole');
  const names = (role: Manifest, ref: { kind: string; name: string }): boolean =>
    role.kind === ref.kind && role.metadata.name === ref.name;
  const foreign = bindings.find(({ roleRef }) => !roles.some((role) => names(role, roleRef)));
  if (foreign) throw new Error(`A chart binds the role ${foreign.roleRef.name}, which it does not hold.`);

  return roles.flatMap((role): Grant[] => {
    const { rules } = roleSchema.parse(role);
    const held = bindings
      .filter(({ roleRef }) => names(role, roleRef))
      .flatMap(({ kind, subjects }) =>
        subjects.map(({ name }) => ({ role, rules, account: name, isClusterWide: kind !== 'RoleBinding' })),
      );
    return held.length > 0 ? held : [{ role, rules, account: undefined, isClusterWide: false }];
  });
}
