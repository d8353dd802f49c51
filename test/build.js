export default async function setup() {
  await import('../build.js');
}
