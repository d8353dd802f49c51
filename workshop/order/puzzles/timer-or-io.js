const { stat } = process.getBuiltinModule('node:fs');

setTimeout(() => console.log('A timer'), 0);
stat('.', () => console.log('B stat'));
