const ADDRESS = /^([a-z0-9]+[._-]?)+@([a-z0-9]+\.)+[a-z]{2,}$/;

export async function isAddress(text: string): Promise<boolean> {
  return text.length <= 254 && ADDRESS.test(text);
}
