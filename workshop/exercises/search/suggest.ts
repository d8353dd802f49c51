import { editDistance } from './distance.ts';

export async function closestTitle(titles: string[], typed: string): Promise<{ title: string; distance: number }> {
  let best = { title: '', distance: Number.POSITIVE_INFINITY };
  for (const title of titles) {
    const distance = editDistance(typed, title);
    if (distance < best.distance) best = { title, distance };
  }
  return best;
}
