const EIGHTHS = ' ▏▎▍▌▋▊▉';

/** A bar from zero for each value, each padded to `width`, which the largest fills. */
export function bars(values: (number | null)[], width: number): string[] {
  const top = Math.max(...values.map((value) => value ?? 0));
  return values.map((value) => {
    const eighths = value ? Math.max(Math.round((value / top) * width * 8), 1) : 0;
    return ('█'.repeat(eighths >> 3) + EIGHTHS[eighths % 8].trim()).padEnd(width);
  });
}
