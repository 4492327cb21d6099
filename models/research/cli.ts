// Trains and measures the models that ship. Run as `npm run -s models -- COMMAND`.
import { Command } from 'commander';
import { addCheckedRowCommands } from './commands/checked-rows.ts';
import { addCommentCommands } from './commands/comments.ts';
import { addKeyPointCommands } from './commands/key-points.ts';
import { addFindingCommands } from './commands/findings.ts';
import { addFlagCommands } from './commands/flags.ts';
import { addNetworkCommands } from './commands/networks.ts';
import { addReaderCommands } from './commands/reader.ts';
import { addScorerCommands } from './commands/scorer.ts';
import { addShortAnswerCommands } from './commands/short-answers.ts';
import { addTuningCommands } from './commands/tuning.ts';

const program = new Command('models').description('Trains and measures the models in models/weights.');
addReaderCommands(program);
addKeyPointCommands(program);
addScorerCommands(program);
addCheckedRowCommands(program);
addShortAnswerCommands(program);
addFindingCommands(program);
addCommentCommands(program);
addFlagCommands(program);
addTuningCommands(program);
addNetworkCommands(program);
await program.parseAsync();
