import { randomLcg } from 'd3-random';

/**
 * The order of the variants in each round. Every order is matched by its reverse, so each variant runs before each
 * other equally often, and drift favours none. The rounds are then shuffled, so that no rhythm of the machine does.
 */
export function roundOrders<Item>(items: Item[], rounds: number, seed: number): Item[][] {
  const random = randomLcg(seed);
  const shuffle = <Each>(all: Each[]): Each[] =>
    all
      .map((each) => ({ each, key: random() }))
      .sort((a, b) => a.key - b.key)
      .map(({ each }) => each);
  const orders: Item[][] = [];
  while (orders.length < rounds) {
    const order = shuffle(items);
    orders.push(order, order.toReversed());
  }
  return shuffle(orders.slice(0, rounds));
}
