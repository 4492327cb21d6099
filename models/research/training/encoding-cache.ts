import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ENCODER_FILES, getEncodingKey, openEncoder, readEncoderShape, type Encode } from '../../reader/encode.ts';
import { getBytes } from '../../runtime/weights.ts';

/** The encoder, with each result kept on disk under the hash of the encoder and the tokens: about 200 kB an essay. */
export async function openCachedEncoder(modelDirectory: string, cacheDirectory: string): Promise<Encode> {
  const encode = await openEncoder(modelDirectory);
  const { width } = readEncoderShape(modelDirectory);
  const encoderHash = createHash('sha1').update(readFileSync(join(modelDirectory, ENCODER_FILES.weights)));
  const directory = join(cacheDirectory, `encodings-${encoderHash.digest('hex').slice(0, 8)}`);
  mkdirSync(directory, { recursive: true });

  return async (text) => {
    const path = join(directory, createHash('sha1').update(getEncodingKey(text)).digest('hex'));
    if (existsSync(path)) {
      const file = readFileSync(path);
      return {
        mean: new Float32Array(new Uint8Array(file.subarray(0, width * 4)).buffer),
        vectors: new Int8Array(file.buffer, file.byteOffset + width * 4, file.length - width * 4),
      };
    }
    const encoding = await encode(text);
    const partial = `${path}.${process.pid}`;
    writeFileSync(partial, Buffer.concat([getBytes(encoding.mean), getBytes(encoding.vectors)]));
    renameSync(partial, path);
    return encoding;
  };
}
