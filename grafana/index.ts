import { beforeAfter } from './before-after.ts';
import { latency } from './latency.ts';

/** By the name of their file in dashboards/. */
export const dashboards = { 'latency.json': latency(), 'before-after.json': beforeAfter() };
