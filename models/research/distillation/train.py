"""Fine-tunes large teachers on the human labels, then distils them into small readers in the product's format."""

import argparse
import copy
import time
from collections.abc import Iterator
from pathlib import Path
from types import MethodType

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from augmentation import WordSubstitution, find_donors
from batches import Batch, TrainingBatches, collate_unmasked, iterate_unmasked
from corpus import Corpus
from crf import compute_marginals, encode_tags
from encoder import QUANTISATION_PROGRESS, Encoder, EncoderLayer, enable_autocast
from export import save_reader
from labels import compute_labels
from losses import (
    ELLIPSE_POINTS_PER_UNIT,
    TeacherTargets,
    compute_distillation_loss,
    compute_human_score_loss,
    compute_tag_loss,
)
from optimizer import START_TIME, Optimizer, log
from reader import HeadShape, Reader, ReaderOutput
from roberta import load_roberta_pieces

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
ROLES = ("teacher", "student")
HUMAN_LABEL_WEIGHT = 0.15  # against 1 for the teacher's tags
EMBEDDING_WEIGHT = 0.15  # keeps the embedding near the pretrained encoder's: the scorer reads the topic from it
COMPILED_FEED_FORWARD = torch.compile(EncoderLayer.apply_feed_forward, dynamic=True, disable=DEVICE.type == "cpu")


def set_compiled(encoder: Encoder, is_compiled: bool) -> None:
    """Each combination of sizes and mode costs a compilation, so short passes run uncompiled."""
    for layer in encoder.layers:
        layer.apply_feed_forward = MethodType(
            COMPILED_FEED_FORWARD if is_compiled else EncoderLayer.apply_feed_forward, layer
        )


def move_batch(batch: Batch) -> Batch:
    return {name: tensor.to(DEVICE, non_blocking=True) for name, tensor in batch.items()}


def iterate_batches(dataset: TrainingBatches, worker_count: int) -> Iterator[Batch]:
    loader = torch.utils.data.DataLoader(
        dataset, None, sampler=range(10**9), num_workers=worker_count, pin_memory=DEVICE.type == "cuda"
    )
    return map(move_batch, loader)


@torch.no_grad()
def predict(reader: Reader, batches: list[Batch]) -> list[ReaderOutput]:
    was_training = reader.training
    with enable_autocast(), torch.compiler.set_stance("force_eager"):
        outputs = [reader.eval()(batch) for batch in batches]
    reader.train(was_training)
    return outputs


class Trainer:
    def __init__(self, corpus: Corpus, options: argparse.Namespace) -> None:
        corpus.piece_tables["teacher"] = load_roberta_pieces(corpus, options.teacher)
        self.corpus, self.options, self.substitution = corpus, options, WordSubstitution(corpus)
        self.donors = find_donors(corpus)
        self.dev_batches = {
            split: list(map(move_batch, iterate_unmasked(corpus, corpus.splits[split], options.batch_size, *ROLES)))
            for split in ("dev", "ellipse-dev")
        }
        # These training essays give the statistics for pruning and for standardising states.
        self.sample = move_batch(collate_unmasked(corpus, corpus.splits["train"][:: options.sample_stride], *ROLES))

    @torch.no_grad()
    def log_metrics(self, name: str, reader: Reader) -> None:
        pairs = {
            split: list(zip(predict(reader, batches), batches, strict=True))
            for split, batches in self.dev_batches.items()
        }
        losses = [
            compute_tag_loss(reader, output, batch, *encode_tags(batch["tags"])).item()
            for output, batch in pairs["dev"]
        ]
        errors = torch.cat([(output.quality - batch["quality"])[:, :6] for output, batch in pairs["ellipse-dev"]])
        rmse = ELLIPSE_POINTS_PER_UNIT * errors.square().mean(0).sqrt().mean()
        log(f"{name}: dev tag loss {np.mean(losses):.4f}, ELLIPSE dev RMSE {rmse:.4f}")

    def train_teacher(self, initial_encoder: Encoder, seed: int) -> Reader:
        options, layer_count = self.options, len(initial_encoder.layers)
        teacher = Reader(
            copy.deepcopy(initial_encoder), HeadShape(self.corpus.word_count, 512, 512, 2, 8, 128, 0.1)
        ).to(DEVICE)
        set_compiled(teacher.encoder, True)
        # Layers share a rate in groups of four, because each distinct rate costs an optimiser call.
        rates = {
            f"encoder.layers.{index}.": 2.7e-5 * 0.8 ** ((layer_count - 1 - index) // 4) for index in range(layer_count)
        }
        optimizer = Optimizer(teacher, rates | {"encoder": 7e-6, "head.transitions": 1e-2, "head": 3e-4})
        dataset = TrainingBatches(
            self.corpus, self.donors, self.substitution, options.batch_size // 4, {"teacher": 0.05}, 0.0, 0.15, seed
        )
        for step, batch in zip(
            range(1, options.teacher_steps + 1), iterate_batches(dataset, options.workers), strict=False
        ):
            with enable_autocast():
                output = teacher(batch)
            loss = compute_tag_loss(teacher, output, batch, *encode_tags(batch["tags"])) + compute_human_score_loss(
                output, batch
            )
            optimizer.apply_loss(loss, (step - 1) / options.teacher_steps)
            if step % 900 == 0 or step == options.teacher_steps:
                self.log_metrics(f"teacher {seed}, step {step}", teacher)
        options.output.mkdir(parents=True, exist_ok=True)
        with torch.compiler.set_stance("force_eager"):
            torch.save(compute_labels([teacher.eval()], self.corpus), options.output / f"labels{seed}.pt")
        return teacher

    def train_students(self, teachers: list[Reader]) -> list[Reader]:
        """Trains until `options.seconds` after launch. Teachers label batches in turn, which averages them."""
        options, tables = self.options, self.corpus.input_tables
        initial_encoder = Encoder(options.student, "student", 6, 12, 0.05).to(DEVICE).eval()
        embedding_mean, embedding_std = (
            torch.tensor(tables[name], device=DEVICE) for name in ("meaningCentre", "meaningSpread")
        )
        students = []
        for size in options.sizes:
            layer_count, inner_width = map(int, size.split("x"))
            reader = Reader(copy.deepcopy(initial_encoder), HeadShape(self.corpus.word_count, 256, 256, 5, 8, 64, 0.05))
            del reader.encoder.layers[layer_count:]
            reader.embedding_mean, reader.embedding_std = embedding_mean, embedding_std
            reader.encoder.prune_units(self.sample, inner_width)
            students.append(Student(reader, teachers))
        statistics = [
            (
                torch.std_mean(output.token_states, 0),
                torch.std_mean(output.clause_states[self.sample["clause_mask"]], 0),
            )
            for teacher in teachers
            for output in predict(teacher, [self.sample])
        ]
        dataset = TrainingBatches(
            self.corpus,
            self.donors,
            self.substitution,
            options.batch_size,
            {"teacher": 0.0, "student": 0.03},
            0.55,
            0.3,
            options.seed,
        )
        start_time, progress = None, 0.0
        for step, batch in enumerate(iterate_batches(dataset, options.workers), 1):
            teacher_index = step % len(teachers)
            teacher, ((token_std, token_mean), (clause_std, clause_mean)) = (
                teachers[teacher_index],
                statistics[teacher_index],
            )
            with torch.no_grad(), enable_autocast():
                target, embedding = teacher(batch), initial_encoder(batch)[1]
            target = target._replace(
                token_states=(target.token_states - token_mean) / token_std,
                clause_states=(target.clause_states - clause_mean) / clause_std,
                embedding=(embedding - embedding_mean) / embedding_std,
            )
            tag_targets = compute_marginals(target.emissions, teacher.head.transitions, batch["clause_mask"])
            labels = TeacherTargets(*tag_targets, target.effectiveness, target.quality)
            for student, size in zip(students, options.sizes, strict=True):
                terms = student.train_step(batch, teacher_index, target, labels, progress)
                if step % 1000 == 0 or step == 200 or progress >= 1:
                    self.log_metrics(
                        f"student {size}, step {step}, loss {terms.cpu().numpy().round(3)}", student.reader
                    )
            if progress >= 1:
                break
            start_time = start_time or time.monotonic()  # the first step includes compilation
            progress = (time.monotonic() - start_time) / max(1, START_TIME + options.seconds - start_time)
        return [student.reader for student in students]


class Student(nn.Module):
    """A small reader, with projections that compare its states with each teacher's during training."""

    def __init__(self, reader: Reader, teachers: list[Reader]) -> None:
        super().__init__()
        self.reader = reader
        self.token_projections = nn.ModuleList(
            nn.Linear(reader.encoder.width, teacher.encoder.width) for teacher in teachers
        )
        self.clause_projections = nn.ModuleList(
            nn.Linear(reader.head.shape.clause_width, teacher.head.shape.clause_width) for teacher in teachers
        )
        rates = {"reader.encoder.pieces": 1e-4, "reader.encoder": 3e-4, "reader.head.transitions": 1e-2, "": 8e-4}
        self.optimizer = Optimizer(self.to(DEVICE).train(), rates)
        set_compiled(reader.encoder, True)

    def train_step(
        self, batch: Batch, teacher_index: int, target: ReaderOutput, labels: TeacherTargets, progress: float
    ) -> Tensor:
        """`target` has standardised states. Returns the terms of the loss."""
        if progress > QUANTISATION_PROGRESS and not self.reader.encoder.layers[0].is_quantised:
            self.reader.encoder.freeze_quantised()
            set_compiled(self.reader.encoder, False)
        clause_mask = batch["clause_mask"][..., None]
        with enable_autocast():
            output = self.reader(batch)
            tokens = self.token_projections[teacher_index](output.token_states)
            clauses = self.clause_projections[teacher_index](output.clause_states)
        state_weight = 1 - 0.7 * progress
        weighted_terms = [
            (1, compute_distillation_loss(self.reader, output, batch, labels, HUMAN_LABEL_WEIGHT)),
            (state_weight, F.mse_loss(tokens.float(), target.token_states)),
            (
                state_weight,
                ((clauses - target.clause_states).square().mean(2, keepdim=True) * clause_mask).sum()
                / clause_mask.sum(),
            ),
            (EMBEDDING_WEIGHT, F.smooth_l1_loss(output.embedding, target.embedding)),
        ]
        self.optimizer.apply_loss(sum(weight * term for weight, term in weighted_terms), progress)
        return torch.stack([term.detach() for _, term in weighted_terms])


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=Path, required=True, help="the output directory of export-examples")
    parser.add_argument("--teacher", type=Path, required=True, help="a local copy of FacebookAI/roberta-large")
    parser.add_argument("--student", type=Path, required=True, help="a local copy of intfloat/e5-small-v2")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--teacher-count", type=int, default=3)
    parser.add_argument("--teacher-layers", type=int, default=24)
    parser.add_argument("--teacher-steps", type=int, default=2700)
    parser.add_argument(
        "--sizes", nargs="+", default=["6x768", "5x896"], help="each student's layers and feed-forward width"
    )
    parser.add_argument("--seconds", type=float, default=1300, help="the duration of the whole run")
    parser.add_argument("--batch-size", type=int, default=64, help="for the students; teachers take a quarter")
    parser.add_argument(
        "--sample-stride", type=int, default=64, help="every nth training essay gives the states' statistics"
    )
    parser.add_argument("--workers", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def run_training(corpus: Corpus, options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    trainer = Trainer(corpus, options)
    initial_encoder = Encoder(options.teacher, "teacher", options.teacher_layers, 16, 0.1).to(DEVICE)
    teachers = [
        trainer.train_teacher(initial_encoder, options.seed + 1 + index) for index in range(options.teacher_count)
    ]
    for reader, size in zip(trainer.train_students(teachers), options.sizes, strict=True):
        save_reader(reader, corpus, options.student / "tokenizer.json", options.output / size)
    log("finished")


if __name__ == "__main__":
    arguments = parse_options()
    run_training(Corpus(arguments.examples), arguments)
