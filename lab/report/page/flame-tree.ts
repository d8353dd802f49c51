import type { Frame, Profile } from '../../run/record.ts';
import { placeText } from '../notes.ts';
import type { FlameNode } from './data.ts';
import { compact } from './lane.ts';

const isOwn = ({ file }: Frame): boolean => !/^$|^node:|^looplab probe$|node_modules\//.test(file);

/** The `most` heaviest frames as a tree. The time of the others stays in their callers. */
export function flameTree(profile: Profile, most: number): FlameNode {
  const totals = profile.map(({ selfMs }) => selfMs);
  // A frame comes after its caller.
  for (let i = profile.length - 1; i > 0; i--) totals[profile[i].parent ?? 0] += totals[i];
  const heaviest = [...totals.keys()].sort((a, b) => totals[b] - totals[a] || a - b).slice(0, most);

  const nodes = new Map<number, FlameNode>();
  for (const i of heaviest) {
    const frame = profile[i];
    const name = frame.function || '(anonymous)';
    const node = { name, place: placeText(frame), own: isOwn(frame), value: compact(totals[i]), children: [] };
    nodes.get(frame.parent ?? -1)?.children.push(node);
    nodes.set(i, node);
  }
  return nodes.get(0) as FlameNode;
}
