import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import { planStages, type PlanGroup } from '@site-recovery/api';
import { directDependencies } from '../order';

export const NODE_HEIGHT = 52;

interface Arrow {
  from: string;
  to: string;
  /** The stage of `from`, counted from 0. */
  stage: number;
  /** Its height at each stage from there to that of `to`. It passes between the groups of those on its way. */
  heights: number[];
}

export interface Layout {
  height: number;
  /** Each stage's groups from the top down, with the height of their middle. */
  stages: { name: string; y: number }[][];
  arrows: Arrow[];
}

/** Places the groups in one column for each stage, so that few arrows cross. It leaves the columns' width open. */
export function layOut(groups: PlanGroup[]): Layout {
  const stages = planStages(groups).map((stage) => stage.map(({ name }) => name));
  const stageOf = (name: string): number => stages.findIndex((names) => names.includes(name));
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: 'LR', nodesep: 10, edgesep: 8 });
  for (const name of stages.flat()) graph.setNode(name, { width: 1, height: NODE_HEIGHT });
  const direct = directDependencies(groups);
  const links = stages.flat().flatMap((to) => direct.get(to)?.map((from) => ({ from, to })) ?? []);
  for (const { from, to } of links) graph.setEdge(from, to, { minlen: stageOf(to) - stageOf(from) });
  layout(graph);

  const heightOf = (name: string): number => graph.node(name).y ?? 0;
  const arrows = links.map(({ from, to }) => {
    // Every other point lies between two stages.
    const passes =
      graph
        .edge(from, to)
        .points?.slice(2, -2)
        .filter((_point, index) => index % 2 === 0) ?? [];
    const heights = [heightOf(from), ...passes.map(({ y }) => y), heightOf(to)];
    return { from, to, stage: stageOf(from), heights };
  });
  const placed = stages.map((names) =>
    names.map((name) => ({ name, y: heightOf(name) })).sort((a, b) => a.y - b.y),
  );
  const lowest = [
    ...placed.flat().map(({ y }) => y + NODE_HEIGHT / 2),
    ...arrows.flatMap(({ heights }) => heights),
  ];
  return { height: Math.max(0, ...lowest), stages: placed, arrows };
}
