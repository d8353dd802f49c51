// What the grader needs to know about an exercise. The service itself is in exercises/<name>.
import type { Cause } from '../lab/run/record.ts';
import type { Client } from './grader/client.ts';

/** A request, and how to tell whether its reply is right. */
export interface Question {
  path: string;
  /** With a body, the request is a POST. */
  body?: string | Uint8Array;
  headers?: Record<string, string>;
  /** The default is 200. */
  status?: number;
  /** Says what is wrong with the reply's body, or gives null. Under load it runs after the trial, so it may be slow. */
  fault(body: Buffer): string | null | Promise<string | null>;
}

/** One thing that a pass needs, with what was measured. */
export interface Requirement {
  label: string;
  measured: string;
  /** The starter's figure, or the true one where stalls were planted. */
  reference: string;
  needed: string;
  met: boolean;
  /** Measured over reference, where the requirement is a ratio. */
  ratio?: number;
}

/** The questions for one process of the service, over data that is new each time. */
export interface Exam {
  env?: Record<string, string>;
  /** A file that the service's process imports first. */
  preload?: string;
  /** Checks the answers of the idle service. */
  quiz(client: Client): Promise<void>;
  /** The request that the complaint is about, with a fresh input at each call. */
  heavy(): Question;
  /** How many different heavy requests the load draws on. */
  variety?: number;
  /** Checked under load too, between the heavy questions. */
  aside?(): Question;
  /** Grades the service in place of a comparison with the starter. */
  observe?(client: Client): Promise<Requirement[]>;
}

export interface Exercise {
  name: string;
  /** The complaint in a few words. Like the name, it does not give the fault away. */
  title: string;
  hints: [string, string, string];
  /** What the lab must diagnose in the starter. Null where the exam observes instead. */
  cause: Cause | null;
  /** The load's connections. The grader's checked requests take one more. */
  connections?: number;
  bystander?: string;
  /** Writes the service's data into the folder that it will find in DATA_DIR. */
  prepare(dataDir: string): Exam | Promise<Exam>;
}
