// npm run bench [name…]
import { describeEnvironment } from '../lab/run/environment.ts';
import { Lab } from '../lab/run/lab.ts';
import { unknownName } from '../lab/suggest.ts';

const USUAL = ['overhead', 'report', 'stalls', 'pacer', 'closed', 'commands'];
/** These take a quarter of an hour or more each, and run only when named. */
const LONG = ['scale', 'study'];

const names = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
const unknown = names.find((name) => ![...USUAL, ...LONG].includes(name));
if (unknown !== undefined) {
  console.error(unknownName('benchmark', unknown, [...USUAL, ...LONG]));
  process.exit(2);
}

const { cpu, cores, platform, node } = describeEnvironment();
console.log(`${cpu}, ${cores} cores, ${platform}, Node ${node}. Intervals are 95%.`);
for (const name of names) {
  console.log(`\n${name}`);
  const { run }: { run(lab: Lab): Promise<void> } = await import(`./${name}.ts`);
  const lab = await Lab.open();
  await run(lab).finally(() => lab.close());
}
