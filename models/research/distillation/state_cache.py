"""Runs the lower layers of roberta-base over every essay once, and caches the states on disk."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic

from batches import Batch, collate_unmasked, iterate_unmasked
from corpus import Corpus, Essay
from encoder import Encoder, sum_segments
from optimizer import log
from roberta import load_roberta_pieces

LAYER_COUNT = 8
BATCH_SIZE = 4
ESSAYS_PER_FILE = 256
SAMPLE_STRIDE = 1000  # every nth training essay gives the statistics for quantisation and standardisation
STEPS_PER_UNIT = 24  # of a standardised state in an int8


class EssayStates(NamedTuple):
    tokens: Tensor  # int8, [tokens, width]: the top layer, standardised and multiplied by STEPS_PER_UNIT
    layer_means: Tensor  # [LAYER_COUNT, width]


class Int8Linear(nn.Module):
    """RoBERTa's activations have outliers, so they are scaled by channel (Xiao et al. 2023) and then by token."""

    def __init__(self, linear: nn.Linear, sample_inputs: Tensor) -> None:
        super().__init__()
        input_ranges, weight_ranges = (each.abs().amax(0).clamp(min=0.01) for each in (sample_inputs, linear.weight))
        self.channel_scales, self.bias = (weight_ranges / input_ranges).sqrt(), linear.bias
        linear.weight /= self.channel_scales
        linear.bias = None
        self.product = quantize_dynamic(nn.Sequential(linear), {nn.Linear: per_channel_dynamic_qconfig})

    def forward(self, inputs: Tensor) -> Tensor:
        scaled = inputs * self.channel_scales
        token_scales = scaled.abs().amax(1, keepdim=True)
        return torch.addcmul(self.bias, self.product(scaled.div_(token_scales)), token_scales)


def quantise_layers(encoder: Encoder, sample: Batch) -> None:
    names = {module: name for name, module in encoder.layers.named_modules() if isinstance(module, nn.Linear)}
    inputs: dict[nn.Module, Tensor] = {}
    with nn.modules.module.register_module_forward_pre_hook(lambda module, args: inputs.update({module: args[0]})):
        encoder(sample)
    for module, name in names.items():
        encoder.layers.set_submodule(name, Int8Linear(module, inputs[module]))


@torch.no_grad()
def write_states(corpus: Corpus, teacher_directory: Path, essays_by_path: dict[Path, list[Essay]]) -> None:
    encoder = Encoder(teacher_directory, "teacher", LAYER_COUNT, 12, 0.0)
    sample = collate_unmasked(corpus, corpus.splits["train"][::SAMPLE_STRIDE], "teacher")
    quantise_layers(encoder, sample)
    std, mean = torch.std_mean(encoder(sample)[0], 0)
    layer_states: dict[nn.Module, Tensor] = {}
    for layer in encoder.layers:
        layer.register_forward_hook(lambda module, _, output: layer_states.update({module: output}))

    def encode_batch(batch: Batch) -> list[tuple[Tensor, Tensor]]:
        essay_count = len(batch["token_counts"])
        tokens = ((encoder(batch)[0] - mean) / std * STEPS_PER_UNIT).round().clamp(-127, 127).to(torch.int8)
        piece_essays = torch.cat([batch["token_essays"], torch.tensor([essay_count])])[batch["teacher_piece_tokens"]]
        sums = torch.stack([sum_segments(each, piece_essays, essay_count + 1) for each in layer_states.values()], 1)
        means = (sums / piece_essays.bincount()[:, None, None])[:-1]
        return list(zip(tokens.split(batch["token_counts"].tolist()), means, strict=True))

    for path, essays in essays_by_path.items():
        batches = iterate_unmasked(corpus, essays, BATCH_SIZE, "teacher")
        torch.save([pair for batch in batches for pair in encode_batch(batch)], path.with_suffix(".partial"))
        path.with_suffix(".partial").rename(path)
        log(f"wrote {path}")


def load_states(corpus: Corpus, teacher_directory: Path, cache_directory: Path) -> list[EssayStates]:
    """Returns the states of `corpus.essays`, memory-mapped. Computes the files that `cache_directory` lacks."""
    corpus.piece_tables["teacher"] = load_roberta_pieces(corpus, teacher_directory)
    essays_by_path = {
        cache_directory / f"{start}.pt": corpus.essays[start : start + ESSAYS_PER_FILE]
        for start in range(0, len(corpus.essays), ESSAYS_PER_FILE)
    }
    if missing := {path: essays for path, essays in essays_by_path.items() if not path.exists()}:
        cache_directory.mkdir(parents=True, exist_ok=True)
        write_states(corpus, teacher_directory, missing)
    return [EssayStates(*pair) for path in essays_by_path for pair in torch.load(path, mmap=True)]
