const { hrtime } = process;

/** Milliseconds on the `process.hrtime` clock, which every process and thread of a machine shares. */
export function now(): number {
  const time = hrtime();
  return time[0] * 1e3 + time[1] / 1e6;
}
