// With the separator optional, ([a-z0-9]+[._-]?)+ could split a run of n letters in 2^(n-1) ways, and tried them all
// before it gave up. Here each repeat must begin with a separator, so there is one way.
const ADDRESS = /^[a-z0-9]+([._-][a-z0-9]+)*[._-]?@([a-z0-9]+\.)+[a-z]{2,}$/;

export async function isAddress(text: string): Promise<boolean> {
  return text.length <= 254 && ADDRESS.test(text);
}
