// Stands in for the database.
const WORDS = `amber autumn bridge candle copper desert ember falcon forest garden harbor hollow island lantern meadow
midnight orchard paper quiet river saffron shadow silver summer thunder valley velvet willow winter`.split(/\s/);

export function loadTitles(seed: number): string[] {
  let state = seed;
  const word = (): string => {
    state = (state * 48_271) % 2_147_483_647;
    return WORDS[state % WORDS.length];
  };
  return Array.from({ length: 10_000 }, () => `${word()} ${word()} of the ${word()} ${word()}`);
}
