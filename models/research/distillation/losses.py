"""The losses against human labels and against a teacher's outputs."""

from typing import NamedTuple

import torch
from torch import Tensor

from batches import Batch
from crf import compute_log_partition, encode_tags
from reader import Reader, ReaderOutput

MEAN_CLAUSE_COUNT = 40
ELLIPSE_POINTS_PER_UNIT = 0.65
LANGUAGE_TRAIT_WEIGHT = 0.07
HOLISTIC_WEIGHT = 0.15
EFFECTIVENESS_WEIGHT = 0.2
TEACHER_QUALITY_WEIGHT = 5  # errors against a teacher are several times smaller than errors against a human
TEACHER_EFFECTIVENESS_WEIGHT = 2


class TeacherTargets(NamedTuple):
    marginals: Tensor  # [essays, clauses, TAG_COUNT]
    transition_counts: Tensor  # [essays, TAG_COUNT + 1, TAG_COUNT]
    effectiveness: Tensor  # logits, [essays, clauses, 3]
    quality: Tensor  # [essays, 7], NaN where unlabelled


def compute_tag_loss(
    reader: Reader, output: ReaderOutput, batch: Batch, marginals: Tensor, transition_counts: Tensor
) -> Tensor:
    """The CRF's cross-entropy against a distribution over tag paths. An essay's weight is its marginals' mass."""
    log_partition = compute_log_partition(output.emissions, reader.head.transitions[None], batch["clause_mask"])
    expected_score = (marginals * output.emissions).sum() + (transition_counts * reader.head.transitions).sum()
    return ((marginals[:, 0].sum(1) * log_partition).sum() - expected_score) / (len(marginals) * MEAN_CLAUSE_COUNT)


def compute_quality_loss(output: ReaderOutput, quality: Tensor) -> Tensor:
    """`quality` is NaN where unlabelled."""
    squares = ((output.quality - quality.nan_to_num()) * ~quality.isnan()).square()
    return (LANGUAGE_TRAIT_WEIGHT * squares[:, :6].sum() + HOLISTIC_WEIGHT * squares[:, 6].sum()) / len(quality)


def compute_effectiveness_loss(output: ReaderOutput, probabilities: Tensor) -> Tensor:
    """`probabilities` are zero where unlabelled."""
    cross_entropy = -(probabilities * output.effectiveness.log_softmax(2)).sum()
    return EFFECTIVENESS_WEIGHT * cross_entropy / (len(probabilities) * MEAN_CLAUSE_COUNT)


def compute_human_score_loss(output: ReaderOutput, batch: Batch) -> Tensor:
    levels = batch["effectiveness"][..., None] == torch.arange(3, device=output.quality.device)
    return compute_quality_loss(output, batch["quality"]) + compute_effectiveness_loss(output, levels.float())


def compute_distillation_loss(
    reader: Reader, output: ReaderOutput, batch: Batch, targets: TeacherTargets, human_weight: float
) -> Tensor:
    """The loss against a teacher, plus `human_weight` times the loss against the human labels."""
    marginals, counts = (human_weight * each for each in encode_tags(batch["tags"]))
    probabilities = targets.effectiveness.softmax(2) * batch["clause_mask"][..., None]
    return (
        compute_tag_loss(reader, output, batch, targets.marginals + marginals, targets.transition_counts + counts)
        + TEACHER_QUALITY_WEIGHT * compute_quality_loss(output, targets.quality)
        + TEACHER_EFFECTIVENESS_WEIGHT * compute_effectiveness_loss(output, probabilities)
        + human_weight * compute_human_score_loss(output, batch)
    )
