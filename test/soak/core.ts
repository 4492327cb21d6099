// The application without its window, in a process that the soak can kill.
import { startApplication } from '../fixtures/application.ts';

const app = await startApplication(process.argv[2]);
process.on('message', ([name, input, path]) =>
  app.call(name, input, path).then(
    (value) => process.send({ value }),
    ({ message }) => process.send({ error: { message } }),
  ),
);
process.on('disconnect', () => process.exit());
process.send({});
