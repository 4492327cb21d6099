"""Prunes the encoder and fine-tunes it together with a reader's heads, on a processor. Run it again to resume."""

import argparse
import copy
import json
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from augmentation import WordSubstitution
from batches import Batch, TrainingBatches, collate_unmasked, iterate_unmasked
from corpus import Corpus
from crf import encode_tags
from encoder import QUANTISATION_PROGRESS, Encoder
from export import import_weights, save_head, save_reader
from labels import StoredLabels, compute_labels
from losses import (
    ELLIPSE_POINTS_PER_UNIT,
    TeacherTargets,
    compute_distillation_loss,
    compute_human_score_loss,
    compute_tag_loss,
)
from optimizer import Optimizer, log
from reader import HeadShape, Reader, ReaderOutput, run_readers

BATCH_SIZE = 8
CHECKPOINT_INTERVAL = 100
LOG_INTERVAL = 600
LAYER_RATE_DECAY = 0.87
PRUNING_STRIDE = 200  # every nth training essay gives the statistics for pruning
HUMAN_SCORE_WEIGHT = 2
HUMAN_LABEL_WEIGHT = 0.4  # against 1 for the teachers' labels
# The embedding is held near the initial encoder's on every nth batch only, since that costs another forward pass.
EMBEDDING_INTERVAL = 8


def create_encoder(initial_encoder: Encoder, corpus: Corpus, options: argparse.Namespace) -> Encoder:
    """The encoder of `options.reader` if that is pruned already, and otherwise a pruned copy of `initial_encoder`."""
    encoder = copy.deepcopy(initial_encoder)
    if json.loads((options.reader / "encoder.json").read_text())["innerWidth"] == options.inner_width:
        for layer in encoder.layers:
            layer.up, layer.down = (
                nn.Linear(encoder.width, options.inner_width),
                nn.Linear(options.inner_width, encoder.width),
            )
        import_weights(encoder, options.reader / "encoder.safetensors")
    else:
        sample = collate_unmasked(corpus, corpus.splits["train"][::PRUNING_STRIDE], "student")
        encoder.prune_units(sample, options.inner_width)
    encoder.pieces.requires_grad_(False)  # so words of unseen topics stay comparable with those of seen ones
    return encoder


def load_readers(directory: Path, encoder: Encoder, corpus: Corpus) -> nn.ModuleList:
    """One reader for each head in `directory`. All share `encoder`."""
    readers = nn.ModuleList()
    for head in json.loads((directory / "reader.json").read_text())["heads"]:
        fields = ("words", "tokenWidth", "clauseWidth", "blocks", "heads", "mannerWidth", "dropout")
        reader = Reader(encoder, HeadShape(*(head["shape"][field] for field in fields)))
        reader.embedding_mean, reader.embedding_std = (
            torch.tensor(corpus.input_tables[name]) for name in ("meaningCentre", "meaningSpread")
        )
        import_weights(reader.head, directory / f"{head['name']}.safetensors")
        readers.append(reader)
    return readers


def load_labels(readers: nn.ModuleList, corpus: Corpus, options: argparse.Namespace) -> StoredLabels:
    """The mean of `options.labels` and the labels of `readers`, which are computed on the first run only."""
    teacher_labels, own_path = [torch.load(path) for path in options.labels], options.output / "labels.pt"
    if not own_path.exists():
        torch.save(compute_labels(readers.eval(), corpus), own_path)
        readers.train()
    return StoredLabels(corpus, [torch.load(own_path), *teacher_labels])


def compute_loss(reader: Reader, output: ReaderOutput, batch: Batch, targets: TeacherTargets | None) -> Tensor:
    if targets:
        return compute_distillation_loss(reader, output, batch, targets, HUMAN_LABEL_WEIGHT)
    tag_loss = compute_tag_loss(reader, output, batch, *encode_tags(batch["tags"]))
    return tag_loss + HUMAN_SCORE_WEIGHT * compute_human_score_loss(output, batch)


@torch.no_grad()
def log_metrics(step: int, readers: nn.ModuleList, corpus: Corpus) -> None:
    """Measures every fourth dev essay."""
    span_batches, trait_batches = (
        iterate_unmasked(corpus, corpus.splits[split][::4], BATCH_SIZE, "student") for split in ("dev", "ellipse-dev")
    )
    readers.eval()
    loss = np.mean(
        [
            compute_tag_loss(reader, output, batch, *encode_tags(batch["tags"])).item()
            for batch in span_batches
            for reader, output in zip(readers, run_readers(readers, batch), strict=True)
        ]
    )
    errors = [
        torch.stack([output.quality for output in run_readers(readers, batch)]).mean(0) - batch["quality"]
        for batch in trait_batches
    ]
    rmse = ELLIPSE_POINTS_PER_UNIT * torch.cat(errors)[:, :6].square().mean(0).sqrt().mean()
    log(f"step {step}: dev tag loss {loss:.4f}, ELLIPSE dev RMSE {rmse:.4f}")
    readers.train()


def run_finetuning(corpus: Corpus, options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    initial_encoder = Encoder(options.student, "student", 6, 12, 0.0)
    encoder = create_encoder(initial_encoder, corpus, options)
    initial_encoder.requires_grad_(False)
    readers = load_readers(options.reader, encoder, corpus)
    rates = {f"0.encoder.layers.{5 - depth}.": options.encoder_rate * LAYER_RATE_DECAY**depth for depth in range(6)}
    rates |= {"0.encoder.features": options.head_rate, "0.encoder": options.encoder_rate / 4, "": options.head_rate}
    optimizer = Optimizer(readers, rates)
    batches = TrainingBatches(
        corpus, None, WordSubstitution(corpus), BATCH_SIZE, {"student": 0.03}, 0, 0.3, options.seed
    )
    checkpoint_path, first_step = options.output / "checkpoint.pt", 0
    options.output.mkdir(parents=True, exist_ok=True)
    labels = options.labels and load_labels(readers, corpus, options)
    if checkpoint_path.exists():
        first_step, reader_state, optimizer_state = torch.load(checkpoint_path)
        readers.load_state_dict(reader_state)
        optimizer.adamw.load_state_dict(optimizer_state)

    for step in range(first_step + 1, options.steps + 1):
        if step > QUANTISATION_PROGRESS * options.steps and not encoder.layers[0].is_quantised:
            encoder.freeze_quantised()
        batch = batches[step - 1]
        outputs, targets = run_readers(readers, batch), labels and labels.get_targets(batch)
        loss = torch.stack([compute_loss(*pair, batch, targets) for pair in zip(readers, outputs, strict=True)]).mean()
        if step % EMBEDDING_INTERVAL == 0:
            target = (initial_encoder(batch)[1] - readers[0].embedding_mean) / readers[0].embedding_std
            loss += F.smooth_l1_loss(outputs[0].embedding, target) / 2
        optimizer.apply_loss(loss, (step - 1) / options.steps)
        if step % CHECKPOINT_INTERVAL == 0 or step == options.steps:
            torch.save((step, readers.state_dict(), optimizer.adamw.state_dict()), checkpoint_path)
        if step % LOG_INTERVAL == 0 or step == options.steps:
            log_metrics(step, readers, corpus)
    save_reader(readers[0], corpus, options.student / "tokenizer.json", options.output, "fine-tuning")
    for number, reader in enumerate(readers[1:], 2):
        save_head(reader.head, options.output, f"head{number}", "fine-tuning")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=Path, required=True, help="the output directory of export-examples")
    parser.add_argument("--student", type=Path, required=True, help="a local copy of intfloat/e5-small-v2")
    parser.add_argument("--reader", type=Path, required=True, help="a reader whose heads were trained on that encoder")
    parser.add_argument("--labels", type=Path, nargs="+", help="teachers' labels, to be averaged with the reader's own")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--steps", type=int, default=3300, help="an epoch has about 1,800")
    parser.add_argument("--inner-width", type=int, default=640, help="of the feed-forward layers, after pruning")
    parser.add_argument("--encoder-rate", type=float, default=1.5e-4)
    parser.add_argument("--head-rate", type=float, default=2e-4)
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


if __name__ == "__main__":
    arguments = parse_options()
    run_finetuning(Corpus(arguments.examples), arguments)
