const { pbkdf2 } = process.getBuiltinModule('node:crypto');
const { stat } = process.getBuiltinModule('node:fs');

let hashed = 0;
for (let i = 0; i < 4; i++) {
  pbkdf2('secret', 'salt', 30_000, 64, 'sha512', () => {
    if (++hashed === 1) console.log('A first of four hashes');
  });
}
stat('.', () => console.log('B stat'));
console.log('C last line');
