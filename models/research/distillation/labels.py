"""A teacher's outputs for every essay, stored so that a student can learn from them without running the teacher."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from batches import Batch, iterate_unmasked
from corpus import Corpus, get_offsets
from crf import compute_marginals
from encoder import enable_autocast
from losses import TeacherTargets
from reader import Reader, run_readers

BATCH_SIZE = 16

Labels = dict[str, Tensor]  # in the order of Corpus.essays; clause outputs lie end to end


def average_labels(labels: list[Labels]) -> Labels:
    """As in the product, an ensemble averages its CRF potentials."""
    return {name: torch.stack([each[name].float() for each in labels]).mean(0) for name in labels[0]}


@torch.no_grad()
def compute_labels(readers: Sequence[Reader], corpus: Corpus) -> Labels:
    """The mean outputs of `readers`, which share an encoder and are in evaluation mode."""
    device, parts = readers[0].head.transitions.device, []
    for batch in iterate_unmasked(corpus, corpus.essays, BATCH_SIZE, readers[0].encoder.role):
        batch = {name: tensor.to(device) for name, tensor in batch.items()}
        with enable_autocast():
            outputs = run_readers(readers, batch)
        parts.append(
            average_labels(
                [
                    {
                        "emissions": each.emissions[batch["clause_mask"]],
                        "effectiveness": each.effectiveness[batch["clause_mask"]],
                        "quality": each.quality,
                    }
                    for each in outputs
                ]
            )
        )
    labels = {name: torch.cat([part[name] for part in parts]) for name in parts[0]}
    labels |= average_labels([{"transitions": reader.head.transitions} for reader in readers])
    return {name: tensor.half().cpu() for name, tensor in labels.items()}


class StoredLabels:
    """The mean of several teachers' labels."""

    def __init__(self, corpus: Corpus, labels: list[Labels]) -> None:
        self.labels = average_labels(labels)
        self.first_clauses = torch.tensor(get_offsets(np.array([len(each.clause_lengths) for each in corpus.essays])))

    def get_targets(self, batch: Batch) -> TeacherTargets:
        indices, clause_mask = batch["essay_indices"], batch["clause_mask"]
        clauses = self.first_clauses[indices, None] + torch.arange(clause_mask.shape[1]) * clause_mask
        return TeacherTargets(
            *compute_marginals(self.labels["emissions"][clauses], self.labels["transitions"], clause_mask),
            self.labels["effectiveness"][clauses],
            self.labels["quality"][indices].masked_fill(batch["is_substituted"][:, None], torch.nan),
        )
