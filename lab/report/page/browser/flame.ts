import flamegraph, { type Cell } from 'd3-flame-graph';
import { select } from 'd3-selection';
import { formatMs, formatShare } from '../../../format.ts';
import type { FlameNode } from '../data.ts';
import { element, onResize, withKeys } from './dom.ts';

const HINT = 'Click a frame to zoom. With the keyboard: arrows move, Enter zooms, Esc resets.';

export function mountFlame(parent: HTMLElement, tree: FlameNode, signal: AbortSignal): void {
  const [box, readout] = [element('div', 'flame'), element('p', 'readout', HINT)];
  readout.role = 'status';
  parent.append(readout, box);
  const describe = ({ data: { name, place, value } }: Cell<FlameNode>): string =>
    `${name} ${place}: ${formatMs(value)}, ${formatShare(value / (tree.value || 1))} of the time inside stalls`;

  const graph = flamegraph<FlameNode>()
    .width(box.clientWidth)
    .cellHeight(20)
    .minFrameSize(1)
    .transitionDuration(0)
    .inverted(true)
    .resetHeightOnZoom(true)
    .getName(({ data }) => (data.own ? `${data.name}  ${data.place}` : data.name))
    .setColorMapper(({ data }) => `var(--${data.own ? 'own' : 'foreign'})`)
    .setLabelHandler(describe)
    .setDetailsHandler((text) => Object.assign(readout, { textContent: text ?? HINT }));
  const selection = select(box).datum(tree);
  graph(selection);
  onResize(box, () => graph.width(box.clientWidth).update(), signal);

  const root = selection.datum() as unknown as Cell<FlameNode>;
  let current = root;
  function move(to: Cell<FlameNode> | null | undefined): void {
    const frames = selection.selectAll<SVGGElement, Cell<FlameNode>>('g');
    const frame = frames.filter((cell) => cell === to).node();
    if (!to || !frame) return;
    current = to;
    frames.attr('aria-current', (cell) => (cell === to ? 'true' : null));
    frame.scrollIntoView({ block: 'nearest' });
    readout.textContent = describe(to);
  }
  const sibling = (by: number) => () => move(current.parent?.children?.[current.parent.children.indexOf(current) + by]);
  const keys = {
    ArrowDown: () => move(current.children?.find(({ value }) => value > 0)),
    ArrowUp: () => move(current.parent),
    ArrowRight: sibling(1),
    ArrowLeft: sibling(-1),
    Enter: () => graph.zoomTo(current),
    Escape: () => graph.resetZoom(),
  };
  withKeys(box, `Flame graph. ${HINT}`, keys, signal);
}
