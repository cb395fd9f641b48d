import type { PlanGroup } from '@site-recovery/api';
import { useId, useMemo, useState, type CSSProperties, type ReactNode } from 'react';
import { listOf } from '../../components/format';
import { Link } from '../../components/link';
import { Status, type Shown } from '../../components/status';
import { useWidth } from '../../components/use-width';
import { prerequisites } from '../order';
import { layOut, NODE_HEIGHT, type Layout } from './layout';

const GAP = 56;
const HEADING_HEIGHT = 28;
const NODE_WIDTH = { least: 150, most: 240 };
const token = (name: string): string => `var(--pf-t--global--${name})`;

const BOX: CSSProperties = {
  position: 'absolute',
  height: NODE_HEIGHT,
  display: 'flex',
  flexDirection: 'column',
  justifyContent: 'center',
  paddingInline: token('spacer--sm'),
  borderRadius: token('border--radius--small'),
  background: token('background--color--primary--default'),
  whiteSpace: 'nowrap',
};
const CLIPPED: CSSProperties = { overflow: 'hidden', textOverflow: 'ellipsis' };

function pathOf({ stage, heights }: Layout['arrows'][number], width: number): string {
  const leaves = (index: number): number => (stage + index) * (width + GAP) + width;
  const bends = heights.slice(1).map((y, index) => {
    const x = leaves(index);
    const bend = `C ${x + GAP / 2} ${heights[index]} ${x + GAP / 2 - 6} ${y} ${x + GAP - 6} ${y}`;
    return index < heights.length - 2 ? `${bend} H ${leaves(index + 1)}` : bend;
  });
  return `M ${leaves(0)} ${heights[0]} ${bends.join(' ')}`;
}

function Arrows({
  arrows,
  width,
  color,
  thickness,
}: {
  arrows: Layout['arrows'];
  width: number;
  color: string;
  thickness: number;
}): ReactNode {
  const head = useId();
  return (
    <g fill="none" stroke={color} strokeWidth={thickness}>
      <marker
        id={head}
        markerUnits="userSpaceOnUse"
        markerWidth={8}
        markerHeight={8}
        refX={2}
        refY={4}
        orient="0"
      >
        <path d="M 0 0 L 8 4 L 0 8 Z" fill={color} stroke="none" />
      </marker>
      {arrows.map((arrow) => (
        <path key={`${arrow.from} ${arrow.to}`} d={pathOf(arrow, width)} markerEnd={`url(#${head})`} />
      ))}
    </g>
  );
}

interface OrderGraphProps {
  groups: PlanGroup[];
  stateOf: (group: string) => Shown;
  hrefOf?: (group: string) => string | undefined;
}

/**
 * The order of a plan's groups, from left to right. To a screen reader it is a list of stages, in which each group
 * says what it waits for. Pointing at a group, or focusing it, marks all that it waits for and all that waits for it.
 */
export function OrderGraph({ groups, stateOf, hrefOf }: OrderGraphProps): ReactNode {
  const [frame, available] = useWidth();
  const [picked, pick] = useState<string>();
  // A live object is new with every change of its status, and a layout of forty groups is worth keeping.
  const shape = JSON.stringify(groups.map(({ name, dependsOn }) => [name, dependsOn]));
  const [{ height, stages, arrows }, before] = useMemo(
    () => [layOut(groups), prerequisites(groups)] as const,
    [shape],
  );

  const fitting = Math.floor((available + GAP) / stages.length) - GAP;
  const width = Math.min(Math.max(fitting, NODE_WIDTH.least), NODE_WIDTH.most);
  const size = { width: Math.max(0, stages.length * (width + GAP) - GAP), height: height + 2 };
  const leadsTo = (from?: string, to?: string): boolean =>
    from !== undefined && to !== undefined && (from === to || (before.get(to)?.has(from) ?? false));
  const marked = arrows.filter(({ from, to }) => leadsTo(to, picked) || leadsTo(picked, from));

  const box = (name: string, y: number): ReactNode => {
    const href = hrefOf?.(name);
    const waitsFor = groups.find((group) => group.name === name)?.dependsOn ?? [];
    const isMarked = leadsTo(name, picked) || leadsTo(picked, name);
    const border = `1px solid ${token(isMarked ? 'border--color--brand--default' : 'border--color--default')}`;
    return (
      <li
        key={name}
        style={{ ...BOX, top: HEADING_HEIGHT + y - NODE_HEIGHT / 2, width, border }}
        onMouseEnter={() => pick(name)}
        onMouseLeave={() => pick(undefined)}
        onFocus={() => pick(name)}
        onBlur={() => pick(undefined)}
      >
        <div style={CLIPPED} title={name}>
          {href ? <Link href={href}>{name}</Link> : name}
        </div>
        <div style={CLIPPED} className="pf-v6-u-font-size-xs">
          <Status {...stateOf(name)} detail={undefined} />
        </div>
        {waitsFor.length > 0 && (
          <span className="pf-v6-screen-reader">after {listOf(waitsFor, Infinity)}</span>
        )}
      </li>
    );
  };

  return (
    <div ref={frame} role="group" aria-label="Order of the groups" tabIndex={0} style={{ overflowX: 'auto' }}>
      <div style={{ position: 'relative', width: size.width, height: HEADING_HEIGHT + size.height }}>
        <svg {...size} aria-hidden style={{ position: 'absolute', top: HEADING_HEIGHT, left: 0 }}>
          <g opacity={picked === undefined ? 1 : 0.25}>
            <Arrows arrows={arrows} width={width} color={token('icon--color--subtle')} thickness={1} />
          </g>
          <Arrows arrows={marked} width={width} color={token('color--brand--default')} thickness={2} />
        </svg>
        {stages.map((stage, index) => (
          <div key={index} style={{ position: 'absolute', top: 0, left: index * (width + GAP), width }}>
            <div aria-hidden className="pf-v6-u-font-size-sm pf-v6-u-text-color-subtle">
              Stage {index + 1}
            </div>
            <ul role="list" aria-label={`Stage ${index + 1}`}>
              {stage.map(({ name, y }) => box(name, y))}
            </ul>
          </div>
        ))}
      </div>
    </div>
  );
}
