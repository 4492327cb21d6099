"""Trains a head on frozen roberta-base, on a processor, and writes its labels of every essay for finetune.py."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from batches import Batch, TrainingBatches
from corpus import Corpus
from crf import encode_tags
from encoder import sum_segments
from labels import compute_labels
from losses import compute_human_score_loss, compute_tag_loss
from optimizer import Optimizer, log
from reader import HeadShape, Reader
from state_cache import STEPS_PER_UNIT, EssayStates, load_states

BATCH_SIZE = 8
RIDGE_LAYERS = [3, 5, 7]
RIDGE_PENALTY = 7500
LENGTH_SCALE = 9  # weakens the penalty on the length's one weight
RIDGE_SHARE = 0.6  # of the language traits; the head gives the rest


class CachedEncoder(nn.Module):
    """Stands in for an encoder, with the states of the essays that a batch's `essay_indices` name."""

    role = "teacher"

    def __init__(self, states: list[EssayStates]) -> None:
        super().__init__()
        self.states, self.width = states, states[0].tokens.shape[1]

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        pairs = zip(batch["essay_indices"], batch["token_counts"], strict=True)
        tokens = torch.cat([self.states[index].tokens[:count] for index, count in pairs]) / STEPS_PER_UNIT
        means = sum_segments(tokens, batch["token_essays"], len(batch["token_counts"])) / batch["token_counts"][:, None]
        return tokens - means[batch["token_essays"]], means


def train_teacher(corpus: Corpus, states: list[EssayStates], options: argparse.Namespace) -> Reader:
    teacher = Reader(CachedEncoder(states), HeadShape(corpus.word_count, 192, 256, 3, 4, 64, 0.15))
    optimizer = Optimizer(teacher, {"head.transitions": 1e-2, "head": 7e-4})
    batches = TrainingBatches(corpus, None, None, BATCH_SIZE, {"student": 0.1}, 0, 0, options.seed)
    for step in range(options.steps):
        batch = batches[step]
        output = teacher(batch)
        loss = compute_tag_loss(teacher, output, batch, *encode_tags(batch["tags"]))
        optimizer.apply_loss(loss + compute_human_score_loss(output, batch), step / options.steps)
        if step % 500 == 0:
            log(f"step {step}")
    return teacher.eval()


def predict_language_traits(corpus: Corpus, states: list[EssayStates]) -> Tensor:
    """Ridge regression on the mean states of three layers and the length, fitted to the training split."""
    means = torch.stack([each.layer_means[RIDGE_LAYERS].flatten() for each in states])
    lengths = torch.tensor([[len(each.tokens)] for each in states]).log()
    labelled = [essay for essay in corpus.splits["train"] if not np.isnan(essay.quality[0])]
    indices, traits = (
        [essay.index for essay in labelled],
        torch.tensor(np.stack([essay.quality[:6] for essay in labelled])),
    )
    inputs = torch.cat([means, lengths], 1)
    std, mean = torch.std_mean(inputs[indices], 0)
    inputs = (inputs - mean) / std
    inputs[:, -1] *= LENGTH_SCALE
    gram = inputs[indices].T @ inputs[indices] + RIDGE_PENALTY * torch.eye(inputs.shape[1])
    return inputs @ torch.linalg.solve(gram, inputs[indices].T @ traits) + traits.mean(0)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=Path, required=True, help="the output directory of export-examples")
    parser.add_argument("--teacher", type=Path, required=True, help="a local copy of FacebookAI/roberta-base")
    parser.add_argument("--cache", type=Path, required=True, help="a directory for 6 GB of states")
    parser.add_argument("--output", type=Path, required=True, help="the file of labels")
    parser.add_argument("--steps", type=int, default=6400, help="an epoch has about 1,800")
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def run_labelling(corpus: Corpus, options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    states = load_states(corpus, options.teacher, options.cache)
    labels = compute_labels([train_teacher(corpus, states, options)], corpus)
    labels["quality"][:, :6].lerp_(predict_language_traits(corpus, states).half(), RIDGE_SHARE)
    torch.save(labels, options.output)


if __name__ == "__main__":
    arguments = parse_options()
    run_labelling(Corpus(arguments.examples), arguments)
