import { UsageError } from '../lab/errors.ts';
import { exportK6, type K6Export } from '../lab/k6/export.ts';
import { type Paths, saveExport } from '../lab/k6/files.ts';
import { fromUser } from '../lab/paths.ts';
import { paint, paragraph, plain } from '../lab/report/terminal/style.ts';
import { shownPath } from './conduct.ts';
import type { LoadOptions } from './options.ts';
import { namedScenario, typedScenario } from './scenario-input.ts';

export type ExportOptions = LoadOptions & { variant?: string; budget?: string[]; parallelism?: number; out: string };

const quoted = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
const command = (...lines: string[]): string => `  ${lines.join(' \\\n    ')}`;

function instructions({ name, bodies, variables }: K6Export, paths: Paths): string[] {
  const [script, manifest, folder] = [paths.script, paths.manifest, paths.bodies].map(shownPath);
  const settings = ['BASE_URL=<url>', ...variables.map((variable) => `${variable}=<value>`)];
  const secret = 'kubectl create secret generic';
  return [
    `${paint.dim('Script:  ')} ${script}`,
    `${paint.dim('Manifest:')} ${manifest}`,
    ...(bodies.length > 0 ? [`${paint.dim('Bodies:  ')} ${folder}`] : []),
    '',
    'Start the service under looplab watch. Then, on one machine:',
    command(...settings.slice(0, -1), `${settings.at(-1)} k6 run ${quoted(script)}`),
    'Or with the k6 operator:',
    command(`${secret} ${name}`, ...settings.map((setting) => `--from-literal=${setting}`)),
    ...(bodies.length > 0 ? [command(`${secret} ${name}-bodies`, `--from-file=${quoted(folder)}`)] : []),
    command(`kubectl create -f ${quoted(manifest)}`),
  ];
}

export async function runExport(nameOrFile: string | undefined, options: ExportOptions): Promise<void> {
  if (nameOrFile === undefined && options.path === undefined)
    throw new UsageError('Give a scenario, or a route with --path.\nFor example: looplab export k6 sync-crypto');
  // The service is started elsewhere, so a scenario needs no command.
  const elsewhere = { command: 'elsewhere' };
  const scenario = await (nameOrFile === undefined
    ? typedScenario(elsewhere, options)
    : namedScenario(nameOrFile, options, elsewhere));
  const [variant, ...others] = scenario.variants;
  if (options.variant !== undefined && others.length > 0)
    throw new UsageError('--variant takes one name here: a script holds the load of one variant.');

  const title = options.variant === undefined ? scenario.name : `${scenario.name}-${variant.name}`;
  const exported = exportK6(scenario, variant, title, options.parallelism);
  const paths = await saveExport(fromUser(options.out), exported);
  const choices = others.map(({ name }) => name).join(', ');
  const notes = [
    ...(others.length > 0 ? [`This is the variant ${variant.name}. Choose another with --variant: ${choices}.`] : []),
    ...(exported.variables.length > 0 ? ['Header values and credentials are in no file, but in the variables.'] : []),
    ...exported.notes,
  ].map((note) => paragraph(plain(note), 'Note: '));
  console.log([...instructions(exported, paths), ...(notes.length > 0 ? ['', ...notes] : [])].join('\n'));
}
