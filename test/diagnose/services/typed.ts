import Router from '@koa/router';
import Koa from 'koa';

interface Row {
  id: number;
  name: string;
}

const text: string = JSON.stringify(Array.from({ length: 150_000 }, (_, id): Row => ({ id, name: `row ${id}` })));

function readRows(): Row[] {
  const source: string = text;
  return JSON.parse(source) as Row[]; // line of readRows
}

const router = new Router();
router.get('/tables/:name', (context) => {
  context.body = { rows: readRows().length };
});
new Koa().use(router.routes()).listen(Number(process.env.PORT), '127.0.0.1');
