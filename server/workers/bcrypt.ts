import bcrypt from 'bcryptjs';

export default function hash({ password, salt }: { password: string; salt: string }): Promise<string> {
  return bcrypt.hash(password, salt);
}
