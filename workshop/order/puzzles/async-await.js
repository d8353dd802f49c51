async function load() {
  console.log('A load starts');
  await null;
  console.log('B load resumes');
}

async function handle() {
  await load();
  console.log('C handle resumes');
}

handle();
Promise.resolve().then(() => console.log('D promise'));
console.log('E last line');
