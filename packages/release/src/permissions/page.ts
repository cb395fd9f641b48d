import { GROUP } from '@site-recovery/api';
import { CHARTS, renderChart, type ChartName } from '../charts';
import { grantsOf, type Rule } from '../grants';
import { OWN_KINDS, REASONS } from './reasons';

export const PERMISSIONS_PAGE = 'docs/reference/permissions.md';

const NAMESPACES: Record<ChartName, string> = {
  operator: 'The operator’s namespace',
  'quorum-control-plane': 'The zone’s namespace',
  'workload-control-plane': 'Its own namespace',
};

export interface Permission {
  /** A ServiceAccount, or a ClusterRole for people. */
  holder: string;
  isAccount: boolean;
  where: string;
  rule: Rule;
}

/** Every rule of the three charts. */
export async function readPermissions(): Promise<Permission[]> {
  const values = { kubeconfigSecrets: ['<the zone’s two kubeconfigs>'] };
  const byChart = CHARTS.map(async (chart) => {
    const objects = await renderChart(chart, chart === 'quorum-control-plane' ? values : {});
    return grantsOf(objects).flatMap(({ role, rules, account, isClusterWide }) => {
      const scope = isClusterWide ? 'Cluster' : NAMESPACES[chart];
      const holder = { holder: account ?? role.metadata.name, isAccount: account !== undefined };
      return rules.map((rule) => ({ ...holder, where: account ? scope : 'Where it is bound', rule }));
    });
  });
  return (await Promise.all(byChart)).flat();
}

/** The keys of REASONS that explain a rule. */
export function subjectsOf({ apiGroups, resources }: Rule): string[] {
  return apiGroups.includes(GROUP) ? [OWN_KINDS] : resources;
}

function row({ holder, where, rule }: Permission): string {
  const code = (items: string[]): string => items.map((item) => `\`${item}\``).join(', ');
  const named = rule.resourceNames ? `, only ${code(rule.resourceNames)}` : '';
  const reasons = new Set(subjectsOf(rule).flatMap((subject) => REASONS[holder]?.[subject] ?? []));
  return `| ${[code(rule.resources) + named, rule.verbs.join(', '), where, [...reasons].join('. ')].join(' | ')} |`;
}

export function permissionsPage(permissions: Permission[]): string {
  const titleOf = ({ holder, isAccount }: Permission): string =>
    `${isAccount ? 'ServiceAccount' : 'ClusterRole'} \`${holder}\``;
  const inOrder = permissions.toSorted((a, b) => Number(b.isAccount) - Number(a.isAccount));
  const sections = [...new Set(inOrder.map(titleOf))].map((title) =>
    [
      `## ${title}\n`,
      '| Resources | Verbs | Where | Why |',
      '| --- | --- | --- | --- |',
      ...permissions.filter((permission) => titleOf(permission) === title).map(row),
    ].join('\n'),
  );
  const introduction =
    'Every RBAC rule that Site Recovery installs, generated from the charts by `pnpm generate`. [Security](../security.md) says what they amount to.';
  return `${['# Permissions', introduction, ...sections].join('\n\n')}\n`;
}
