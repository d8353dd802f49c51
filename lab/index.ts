import type { ScenarioInput } from './run/scenario.ts';

export type { RunRecord, Trial } from './run/record.ts';
export type { ScenarioInput as Scenario };

/** Gives a scenario file its types. The lab checks the scenario when it loads the file. */
export function defineScenario(scenario: ScenarioInput): ScenarioInput {
  return scenario;
}
