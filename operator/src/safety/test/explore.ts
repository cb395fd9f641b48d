import { hash } from 'node:crypto';

/** A step from one world to the next. It edits its own copy, and returns false if it cannot happen now. */
export type Move<World> = [name: string, make: (world: World) => unknown];

interface Node {
  text: string;
  how?: string;
  from?: Node;
}

interface Model<World> {
  first: World;
  moves: Move<World>[];
  /** Runs after each move. Gives the promise that is broken, if one is. */
  settle: (world: World) => string | undefined;
  isWithinBounds?: (world: World) => boolean;
  /** Rules that never did anything would be safe too, so the worlds that reach a goal are counted. */
  isGoal: (world: World) => boolean;
}

/** Visits every state that a model can reach, nearest first, until a promise is broken. */
export function explore<World>({ first, moves, settle, isWithinBounds = () => true, isGoal }: Model<World>) {
  const seen = new Set<string>();
  const result = { states: 0, goals: 0, breach: undefined as string | undefined, path: [] as string[] };

  for (let frontier: Node[] = [{ text: JSON.stringify(first) }]; frontier.length > 0;) {
    const next: Node[] = [];
    for (const from of frontier) {
      let world: World = JSON.parse(from.text);
      for (const [name, make] of moves) {
        // A move that cannot happen leaves the world as it was, so the same copy serves the next.
        const detail = make(world);
        if (!detail) continue;
        const breach = settle(world);
        const node = {
          text: JSON.stringify(world),
          how: typeof detail === 'string' ? `${name}: ${detail}` : name,
          from,
        };
        if (breach) return { ...result, breach, path: pathTo(node) };
        if (node.text === from.text) continue;
        const key = hash('md5', node.text, 'latin1' as any);
        if (!seen.has(key) && isWithinBounds(world)) {
          seen.add(key);
          next.push(node);
          result.states++;
          if (isGoal(world)) result.goals++;
        }
        world = JSON.parse(from.text);
      }
      from.text = '';
    }
    frontier = next;
  }
  return result;
}

function pathTo(node: Node | undefined): string[] {
  return node?.how ? [...pathTo(node.from), node.how] : [];
}
