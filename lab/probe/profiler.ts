import type { Profiler } from 'node:inspector';
import { now } from '../clock.ts';
import { type ProfileNode, SAMPLE_MS, type Send, STALL_MS } from './protocol.ts';
import type { SendSourceMaps } from './source-maps.ts';

/** Ending a profile costs time in proportion to its size, so none is left to grow. */
const LONGEST_PROFILE_MS = 1000;
const SHORTEST_PROFILE_MS = 200;
/** V8 files a sample only when it takes the next one. */
const FILING_MS = 2 * SAMPLE_MS;
const TITLE = 'looplab ';

/**
 * Keeps V8's sampler running, and returns the function that the heartbeat calls to cut its output into profiles.
 * Starting the sampler walks the heap, which is a stall, so that happens once, before the first request. After that a
 * new profile always starts before the old one ends. Profiles that hold no stall are thrown away.
 */
export function startProfiler(send: Send, sendSourceMaps: SendSourceMaps): (at: number, gapMs: number) => void {
  const inspector = require('node:inspector') as typeof import('node:inspector');
  const profiles = inspector.console as Pick<Console, 'profile' | 'profileEnd'>;
  const session = new inspector.Session();
  let finished: Profiler.Profile | undefined;
  session.connect();
  session.on('Profiler.consoleProfileFinished', ({ params }) => {
    if (params.title?.startsWith(TITLE)) finished = params.profile;
  });
  session.post('Profiler.enable');
  session.post('Profiler.setSamplingInterval', { interval: SAMPLE_MS * 1000 });

  let serial = 0;
  profiles.profile(TITLE + serial);
  let startedAt = now();
  let dueAt = startedAt + LONGEST_PROFILE_MS;
  let lastStallEnd = 0;
  let completeUntil = startedAt;

  return (at, gapMs) => {
    if (gapMs >= STALL_MS) lastStallEnd = at;
    const wanted = lastStallEnd > completeUntil;
    if (wanted) dueAt = Math.min(dueAt, Math.max(lastStallEnd + FILING_MS, startedAt + SHORTEST_PROFILE_MS));
    if (at < dueAt) return;

    profiles.profile(TITLE + (serial + 1));
    startedAt = now();
    profiles.profileEnd(TITLE + serial++);
    dueAt = at + LONGEST_PROFILE_MS;
    completeUntil = at - FILING_MS;
    if (!wanted || !finished) return;

    const { nodes, samples = [], timeDeltas = [], startTime, endTime } = finished;
    sendSourceMaps(nodes.map((node) => node.callFrame.url));
    // V8's clock is not hrtime on every system, so the profile is anchored at its end.
    const startAt = startedAt - (endTime - startTime) / 1000;
    send({ type: 'profile', startAt, completeUntil, nodes: nodes as ProfileNode[], samples, timeDeltas });
  };
}
