export function letOthersRun(): Promise<void> {
  return new Promise((resume) => process.nextTick(resume));
}
