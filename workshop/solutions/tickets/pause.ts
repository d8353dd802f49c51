// Node empties the nextTick and promise queues before the loop moves on, so waiting in them lets no I/O in.
// An immediate runs in the check phase, and the loop polls for I/O between one check phase and the next.
export function letOthersRun(): Promise<void> {
  return new Promise((resume) => setImmediate(resume));
}
