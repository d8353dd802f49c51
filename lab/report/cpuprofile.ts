import type { Profiler } from 'node:inspector';
import { comparable } from '../analysis/metrics.ts';
import type { Profile, RunRecord, Trial } from '../run/record.ts';

/** The trial that speaks for each variant's stalls and diagnosis: its first, or at the highest rate that was tried. */
export function representatives({ settings, trials }: RunRecord): Trial[] {
  return settings.variants.flatMap(({ name }) => {
    const own = trials.filter(({ variant }) => variant === name);
    const fit = comparable(own).length > 0 ? comparable(own) : own;
    return fit.toSorted((a, b) => Number(b.offered.rate) - Number(a.offered.rate)).slice(0, 1);
  });
}

/** The trials that have stacks from inside stalls, each with the name of its file beside the record. */
export function profiled(record: RunRecord): { trial: Trial; file: string }[] {
  const trials = representatives(record);
  return trials.flatMap((trial, i) => {
    const suffix = trials.length > 1 ? `-${i + 1}-${trial.variant.replace(/[^\w-]+/g, '-').slice(0, 40)}` : '';
    return trial.profile.length > 0 ? [{ trial, file: `stalls${suffix}.cpuprofile` }] : [];
  });
}

/** V8's format, for Chrome DevTools, VS Code and speedscope. Stacks are laid end to end, not in the order they ran. */
export function cpuProfile(profile: Profile): Profiler.Profile {
  const nodes = profile.map(({ function: name, file, line }, i) => ({
    id: i + 1,
    callFrame: {
      functionName: i === 0 ? '(root)' : name,
      scriptId: '0',
      url: file,
      lineNumber: (line ?? 0) - 1,
      columnNumber: line === null ? -1 : 0,
    },
    children: [] as number[],
  }));
  profile.forEach(({ parent }, i) => {
    if (i > 0) nodes[parent ?? 0]?.children.push(i + 1);
  });

  const samples: number[] = [];
  const timeDeltas = [0];
  for (const pending = [1]; pending.length > 0; ) {
    const id = pending.pop() as number;
    const microseconds = Math.round(profile[id - 1].selfMs * 1000);
    pending.push(...nodes[id - 1].children.toReversed());
    // Viewers differ on whether a sample covers the time before or after it, so one stands at each end.
    if (microseconds === 0) continue;
    samples.push(id, id);
    timeDeltas.push(microseconds, 0);
  }
  timeDeltas.pop();
  return { nodes, startTime: 0, endTime: timeDeltas.reduce((a, b) => a + b, 0), samples, timeDeltas };
}
