import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const PACKAGE = '@huggingface/transformers';
/** Six layers with hidden size 384, as in our encoder, whose feed-forward layers are narrower. */
const MODEL = 'Xenova/all-MiniLM-L6-v2';
const WINDOW_TOKEN_COUNT = 510;

/** Loads Transformers.js with its defaults, to run only an encoder over a text. Installs it on first use. */
export async function loadPeer(cacheDirectory) {
  const installDirectory = join(cacheDirectory, 'peer');
  if (!existsSync(join(installDirectory, 'node_modules', PACKAGE))) {
    execFileSync('npm', ['install', '--ignore-scripts', '--prefix', installDirectory, PACKAGE], {
      stdio: ['ignore', 2, 2],
      shell: process.platform === 'win32',
    });
  }
  const { AutoModel, AutoTokenizer, Tensor, env } = createRequire(join(installDirectory, 'index.js'))(PACKAGE);
  const [tokenizer, model] = [await AutoTokenizer.from_pretrained(MODEL), await AutoModel.from_pretrained(MODEL)];
  const createTensor = (ids) => new Tensor('int64', BigInt64Array.from(ids, BigInt), [1, ids.length]);
  return {
    name: `Transformers.js ${env.version}`,
    async read(text) {
      const [startToken, ...tokens] = tokenizer.encode(text);
      const endToken = tokens.pop();
      for (let offset = 0; offset < tokens.length; offset += WINDOW_TOKEN_COUNT) {
        const ids = [startToken, ...tokens.slice(offset, offset + WINDOW_TOKEN_COUNT), endToken];
        await model({
          input_ids: createTensor(ids),
          attention_mask: createTensor(ids.map(() => 1)),
          token_type_ids: createTensor(ids.map(() => 0)),
        });
      }
    },
  };
}
