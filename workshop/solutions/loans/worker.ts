// Piscina calls the default export, and carries its result or its error back.
export { expectedLoss as default } from './risk-model.ts';
