"""Exports a tiny reader with random weights, and prints its outputs for the exported examples as JSON.

Usage: run_tiny_reader.py EXAMPLES_DIRECTORY TOKENIZER_PATH OUTPUT_DIRECTORY
"""

import json
import sys
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import nn

from batches import collate_unmasked
from corpus import Corpus
from crf import compute_log_partition
from encoder import BERT_LAYER_NAMES, Encoder, get_quantisation_limit, quantise_matrix
from export import import_weights, save_reader
from reader import Head, HeadShape, Reader

WIDTH, LAYER_COUNT, HEAD_COUNT = 32, 2, 4


def write_checkpoint(directory: Path) -> None:
    """A BERT checkpoint with the tensor names of the Hugging Face hub."""
    row_counts = {"word": 30522, "position": 512, "token_type": 2}
    tensors = {f"embeddings.{name}_embeddings.weight": torch.randn(count, WIDTH) for name, count in row_counts.items()}
    sizes = {"up": (4 * WIDTH, WIDTH), "down": (WIDTH, 4 * WIDTH), "mixed": (WIDTH,), "out": (WIDTH,)}
    layers = {"embeddings.LayerNorm": (WIDTH,)} | {
        f"encoder.layer.{index}.{path}": sizes.get(name, (WIDTH, WIDTH))
        for index in range(LAYER_COUNT)
        for name, path in BERT_LAYER_NAMES.items()
    }
    for name, size in layers.items():
        tensors[f"{name}.weight"] = torch.randn(size) / size[-1] ** 0.5 + (len(size) == 1)
        tensors[f"{name}.bias"] = 0.1 * torch.randn(size[0])
    directory.mkdir(parents=True)
    save_file(tensors, directory / "model.safetensors")


torch.manual_seed(1)
torch.set_grad_enabled(False)
examples_directory, tokenizer_path, output_directory = map(Path, sys.argv[1:])
corpus = Corpus(examples_directory)
corpus.input_tables |= {"meaningCentre": [0.0] * WIDTH, "meaningSpread": [1.0] * WIDTH}
batch = collate_unmasked(corpus, corpus.splits["train"], "student")

write_checkpoint(output_directory / "bert")
encoder = Encoder(output_directory / "bert", "student", LAYER_COUNT, HEAD_COUNT, 0.0)
pretrained_embeddings = encoder(batch)[1]
encoder.prune_units(batch, 2 * WIDTH)
reader = Reader(encoder, HeadShape(corpus.word_count, 24, 16, 2, 2, 8, 0.0)).eval()
# Parameters that start at zero would hide a mismatch.
for parameter in reader.parameters():
    if not parameter.any():
        parameter.normal_(std=0.5)
for module in reader.modules():
    if isinstance(module, (nn.Linear, nn.Embedding)):
        module.weight.copy_(torch.mul(*quantise_matrix(module.weight, get_quantisation_limit(module))))
save_reader(reader, corpus, tokenizer_path, output_directory)
# The printed outputs come from a head that was read back, so they also check `import_weights`.
reader.head = Head(WIDTH, reader.head.shape).eval()
import_weights(reader.head, output_directory / "head1.safetensors")

output = reader(batch)
log_partitions = compute_log_partition(output.emissions, reader.head.transitions[None], batch["clause_mask"])
essays = [
    {
        "tags": output.emissions[index, mask].flatten().tolist(),
        "effectiveness": output.effectiveness[index, mask].flatten().tolist(),
        "quality": output.quality[index].tolist(),
        "embedding": output.embedding[index].tolist(),
        "pretrainedEmbedding": pretrained_embeddings[index].tolist(),
        "logPartition": log_partitions[index].item(),
    }
    for index, mask in enumerate(batch["clause_mask"])
]
print(json.dumps(essays))
