import { stringify } from 'yaml';
import { BODIES_MOUNT, MARK } from './script.ts';

/** The version that the integration tests run. */
export const K6_IMAGE = 'grafana/k6:1.2.3';

/** A ConfigMap with the script, and a TestRun for the k6 operator. Both rely on Secrets that the user makes. */
export function manifestOf(name: string, script: string, parallelism: number, hasBodies: boolean): string {
  const file = `${name}.k6.js`;
  const configMap = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: { [file]: script } };
  const runner = {
    image: K6_IMAGE,
    env: [{ name: 'K6_NO_USAGE_REPORT', value: 'true' }],
    // The operator copies `env` onto a command line, but not `envFrom`.
    envFrom: [{ secretRef: { name } }],
    ...(hasBodies && {
      volumes: [{ name: 'bodies', secret: { secretName: `${name}-bodies` } }],
      volumeMounts: [{ name: 'bodies', mountPath: BODIES_MOUNT, readOnly: true }],
    }),
  };
  const testRun = {
    apiVersion: 'k6.io/v1alpha1',
    kind: 'TestRun',
    metadata: { name },
    spec: { parallelism, script: { configMap: { name, file } }, runner },
  };
  // Kubernetes reads YAML 1.1, in which a bare "no" or "on" is a boolean.
  const documents = [configMap, testRun].map((each) => stringify(each, { lineWidth: 0, version: '1.1' }));
  return `# ${MARK}\n${documents.join('---\n')}`;
}
