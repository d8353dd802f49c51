const cluster = require('node:cluster');
const { pbkdf2Sync } = require('node:crypto');

function sign() {
  return pbkdf2Sync('key', 'salt', 60_000, 64, 'sha512').length; // line of sign
}

if (cluster.isPrimary) {
  cluster.fork();
  cluster.fork();
} else {
  const express = require('express');
  const router = express.Router().get('/:name', (_, response) => response.json(cluster.worker.id === 2 ? sign() : 0));
  express().use('/users', router).listen(Number(process.env.PORT));
}
