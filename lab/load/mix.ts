const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Picks indexes in proportion to their weights, evenly spread and in the same order in every trial. */
export function mixer(weights: number[]): () => number {
  let total = 0;
  const bounds = weights.map((weight) => (total += weight));
  let position = 0;
  return () => {
    position = (position + GOLDEN_RATIO) % 1;
    let [low, high] = [0, bounds.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (bounds[middle] > position * total) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}
