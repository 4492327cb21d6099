import { join } from 'node:path';
import { Option, type Command } from 'commander';
import {
  getFold,
  createJoinEvaluator,
  measureNetwork,
  isApplicable,
  trainOnFold,
  type Protocol,
} from '../evaluation/evaluate-networks.ts';
import { averageMetrics, createTrials, type Metrics } from '../evaluation/evaluate-scorer.ts';
import { evaluateSourceLinks } from '../evaluation/evaluate-source-links.ts';
import { loadScoredPrompts, type Directories } from '../evaluation/scored-prompts.ts';
import { NETWORKS, type NetworkName } from '../../networks/names.ts';
import { packWordVectors, WORD_VECTORS_FILE } from '../../networks/word-vectors.ts';
import { SHIPPED_WEIGHTS } from '../../reader/manifest.ts';
import { startDevice } from '../../runtime/devices.ts';
import { writeWeights } from '../../runtime/weights.ts';
import { readLines } from '../training/corpora.ts';
import { openCachedEncoder } from '../training/encoding-cache.ts';
import { addCommand, printMetrics } from './command.ts';

type Options = Directories & Omit<Protocol, 'encode'>;

const partOption = new Option('--part <part>', 'the folds to tune on, or those to report on')
  .choices(['dev', 'test'])
  .default('test');

async function startProtocol(options: Options): Promise<Protocol> {
  console.error(`Training on ${(await startDevice()).name}.`);
  return { ...options, encode: await openCachedEncoder(SHIPPED_WEIGHTS, options.cache) };
}

async function evaluateNetworks(options: Options & { folds: string; networks: NetworkName[] }): Promise<void> {
  const protocol = await startProtocol(options);
  const results = new Map(options.networks.map((network) => [network, [] as Metrics[]]));
  for (const trial of await createTrials(options, 'asap')) {
    const networks = options.networks.filter((network) => isApplicable(network, trial.prompt));
    const byFold = networks.map((): Metrics[] => []);
    for (let foldIndex = 0; foldIndex < Number(options.folds); foldIndex++) {
      const fold = getFold(trial.prompt, foldIndex, options.essays);
      const measureJoined = createJoinEvaluator(trial, fold, options.part);
      for (const [index, network] of networks.entries()) {
        const trained = await trainOnFold(fold, network, protocol);
        byFold[index].push({ ...measureNetwork(fold, trained, options.part), ...measureJoined(trained) });
      }
    }
    networks.forEach((network, index) => results.get(network)!.push(averageMetrics(byFold[index])));
  }
  for (const [network, byPrompt] of results) {
    printMetrics(
      network,
      averageMetrics(byPrompt),
      ` (${byPrompt.map(({ overall }) => overall.toFixed(3)).join(' ')})`,
    );
  }
}

async function compareLinks(options: Options): Promise<void> {
  const protocol = await startProtocol(options);
  const prompts = (await loadScoredPrompts(options, 'asap')).filter((prompt) => isApplicable('co-attention', prompt));
  const folds = prompts.map((prompt) => getFold(prompt, 0));
  const texts = folds.map((fold) => fold[options.part].map(({ text }) => text));
  const byPrompt: Metrics[] = [];
  for (const [index, fold] of folds.entries()) {
    const { bytes } = await trainOnFold(fold, 'co-attention', protocol);
    byPrompt.push(await evaluateSourceLinks(texts[index], texts.at(index - 1)!, fold.prompt.sources[0], bytes));
  }
  printMetrics('mean of the prompts', averageMetrics(byPrompt));
}

export function addNetworkCommands(program: Command): void {
  addCommand(
    program,
    'networks',
    'train the five networks on ASAP, or resume, and measure them alone and with the scorer',
  )
    .addOption(partOption)
    .addOption(new Option('--folds <count>').choices(['1', '2', '3', '4', '5']).default('1'))
    .addOption(new Option('--networks <names...>').choices(NETWORKS).default(NETWORKS))
    .option('--essays <count>', 'train on only this many essays a prompt', Number)
    .action(evaluateNetworks);

  addCommand(
    program,
    'source-links',
    'compare co-attention and plain similarity at finding the sentence that is quoted',
  )
    .addOption(partOption)
    .action(compareLinks);

  addCommand(program, 'word-vectors', 'make the shipped word vectors from GloVe').action(({ corpora }: Directories) =>
    writeWeights(WORD_VECTORS_FILE, packWordVectors(readLines(join(corpora, 'glove.6B.100d.txt.gz')))),
  );
}
