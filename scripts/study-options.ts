import { type Command, InvalidArgumentError } from 'commander';
import { type RunOptions, toNumber } from './options.ts';

export interface SidesOptions extends RunOptions {
  before?: string;
  after?: string;
  git?: string;
  sweep?: string;
  setup?: string;
  rounds?: number;
}

export interface StudyOptions extends SidesOptions {
  seed?: number;
  metric?: string;
  failOn?: 'worse' | 'inconclusive';
}

export interface CapacityOptions extends SidesOptions {
  slo?: string[];
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = toNumber(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError('Give this option only once.');
  return value;
}

export function addSidesOptions(command: Command): Command {
  return command
    .usage('[name|file] [options] [-- <command…>]')
    .argument('[words...]')
    .optionsGroup('What to compare:')
    .option('--variant <a,b>', "only these of the scenario's variants")
    .option('--before <command>', 'the baseline, as a shell command')
    .option('--after <command>', 'the candidate')
    .option('--git <A..B>', 'two refs, or one against the working tree', once)
    .option('--sweep <NAME=1,2,4>', 'values of an environment variable', once)
    .option('--setup <command>', 'run first in each checkout, such as "npm ci"');
}
