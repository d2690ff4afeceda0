// Preloaded into a command. It sends the process a signal just before the nth call of a function of `fs`: `SIGKILL renameSync 3`.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const [signal, name, nth] = process.env.INTERRUPT.split(' ');
const original = fs[name];
let calls = 0;
fs[name] = (...args) => {
  if (++calls === Number(nth)) {
    fs.writeSync(1, 'interrupted\n');
    process.kill(process.pid, signal);
  }
  return original(...args);
};
syncBuiltinESMExports();
