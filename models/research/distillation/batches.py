"""Collates essays into batches."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch

from augmentation import WordSubstitution, augment_layout, recombine_essays
from corpus import FEATURE_SCALE, STARTS_PARAGRAPH, STARTS_SENTENCE, Corpus, Essay, PieceTable, get_offsets

Batch = dict[str, torch.Tensor]


def compute_position_features(essay: Essay) -> np.ndarray:
    """The first 25 clause features of models/reader/features.ts. The other seven depend on the encoder."""
    lengths = essay.clause_lengths
    starts, token_count, index = get_offsets(lengths), lengths.sum(), np.arange(len(lengths))
    bounds = np.append(starts, token_count)

    def get_groups(column: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        flags = essay.get_clause_flags(column)
        number, firsts = np.cumsum(flags) - 1, np.append(np.flatnonzero(flags), len(lengths))
        return number, firsts[number], firsts[number + 1]

    def log_scale(count: np.ndarray | float) -> np.ndarray:
        return np.log1p(count) / 2

    sentence, sentence_start, sentence_end = get_groups(STARTS_SENTENCE)
    paragraph, paragraph_start, paragraph_end = get_groups(STARTS_PARAGRAPH)
    last_paragraph, sentence_in_paragraph = paragraph[-1], sentence - sentence[paragraph_start]
    columns = [
        2 * starts / token_count - 1,
        log_scale(np.minimum(starts, 1000) / 8),
        log_scale(np.minimum(token_count - starts - lengths, 1000) / 8),
        log_scale(min(token_count, 1500)) - 3,
        log_scale(lengths),
        index == sentence_start,
        index == sentence_end - 1,
        log_scale((bounds[sentence_end] - bounds[sentence_start]) / 4),
        sentence == 0,
        sentence == 1,
        sentence_end == len(lengths),
        last_paragraph == 0,
        log_scale(min(last_paragraph, 20)),
    ]
    if last_paragraph > 0:
        columns += [
            index == paragraph_start,
            index == paragraph_end - 1,
            paragraph == 0,
            paragraph == 1,
            paragraph == last_paragraph,
            paragraph == last_paragraph - 1,
            sentence_in_paragraph == 0,
            sentence_in_paragraph == 1,
            sentence_end >= paragraph_end,
            (index - paragraph_start) / (paragraph_end - paragraph_start),
            log_scale((starts - bounds[paragraph_start]) / 8),
            log_scale((bounds[paragraph_end] - starts - lengths) / 8),
        ]
    features = np.zeros((len(lengths), 25), np.float32)
    for column, values in enumerate(columns):
        features[:, column] = values
    return features


def collate_pieces(essays: list[Essay], table: PieceTable, is_masked: np.ndarray) -> dict[str, np.ndarray]:
    """Lays the encoder's windows end to end. A piece that belongs to no token has the index after the last token."""
    token_count = sum(len(essay.entry_ids) for essay in essays)
    windows: list[np.ndarray] = []
    first_token = 0
    for essay in essays:
        tokens = first_token + np.arange(len(essay.entry_ids))
        newline = np.where(essay.token_features[:, STARTS_PARAGRAPH] > 0, table.newline_id, -1)
        pieces = table.piece_ids[essay.entry_ids]
        grid = np.column_stack([newline, np.where(is_masked[tokens, None] & (pieces >= 0), table.mask_id, pieces)])
        rows, columns = np.nonzero(grid >= 0)
        pairs = np.column_stack([grid[rows, columns], np.where(columns == 0, token_count, tokens[rows])])
        sizes = np.add.reduceat((grid >= 0).sum(1), get_offsets(essay.clause_lengths))
        window_ids = (get_offsets(sizes) + sizes / 2) // (len(rows) / np.ceil(len(rows) / table.window_size))
        for window in np.split(pairs, get_offsets(sizes)[np.flatnonzero(np.diff(window_ids)) + 1]):
            windows.append(np.vstack([[table.start_id, token_count], window, [table.end_id, token_count]]))
        first_token += len(tokens)
    lengths = np.array([len(window) for window in windows])
    piece_ids, piece_tokens = np.concatenate(windows).T
    return {
        "piece_ids": piece_ids,
        "positions": np.minimum(np.arange(len(piece_ids)) - np.repeat(get_offsets(lengths), lengths), 511),
        "piece_tokens": piece_tokens,
        "piece_counts": np.bincount(piece_tokens)[:token_count],
        "window_offsets": np.append(0, np.cumsum(lengths)).astype(np.int32),
    }


def collate_essays(
    corpus: Corpus, essays: list[Essay], mask_rates: dict[str, float], rng: np.random.Generator
) -> Batch:
    """Tokens lie end to end and clauses are padded. `mask_rates` names the encoders that will read the batch."""
    token_counts = np.array([len(essay.entry_ids) for essay in essays])
    clause_counts = np.array([len(essay.clause_lengths) for essay in essays])
    clause_mask = np.arange(-(-clause_counts.max() // 8) * 8) < clause_counts[:, None]
    lengths = np.concatenate([essay.clause_lengths for essay in essays])

    def pad_clauses(values: np.ndarray, fill: int = 0) -> np.ndarray:
        padded = np.full(clause_mask.shape + values.shape[1:], fill, values.dtype)
        padded[clause_mask] = values
        return padded

    arrays = {
        "word_ids": corpus.word_ids[np.concatenate([essay.entry_ids for essay in essays])],
        "token_features": np.concatenate([essay.token_features for essay in essays]).astype(np.float32) / FEATURE_SCALE,
        "token_essays": np.repeat(np.arange(len(essays)), token_counts),
        "token_clauses": np.repeat(np.flatnonzero(clause_mask), lengths),
        "token_counts": token_counts,
        "essay_indices": np.array([essay.index for essay in essays]),
        "is_substituted": np.array([essay.is_substituted for essay in essays]),
        "clause_mask": clause_mask,
        "clause_lengths": pad_clauses(lengths),
        "first_tokens": pad_clauses(get_offsets(lengths)),
        "last_tokens": pad_clauses(np.cumsum(lengths) - 1),
        "position_features": pad_clauses(np.concatenate([compute_position_features(essay) for essay in essays])),
        "tags": pad_clauses(np.concatenate([essay.tags for essay in essays]).astype(np.int64), -1),
        "effectiveness": pad_clauses(np.concatenate([essay.effectiveness for essay in essays]).astype(np.int64), -1),
        "quality": np.stack([essay.quality for essay in essays]),
    }
    for role, rate in mask_rates.items():
        # Half of the essays are left whole, so that the quality scores do not depend on masks being there.
        is_masked = rng.random(token_counts.sum()) < np.repeat(2 * rate * (rng.random(len(essays)) < 0.5), token_counts)
        arrays["word_ids"] = np.where(is_masked, 0, arrays["word_ids"])
        arrays |= {
            f"{role}_{name}": array
            for name, array in collate_pieces(essays, corpus.piece_tables[role], is_masked).items()
        }
    return {name: torch.from_numpy(np.ascontiguousarray(array)) for name, array in arrays.items()}


def collate_unmasked(corpus: Corpus, essays: list[Essay], *roles: str) -> Batch:
    return collate_essays(corpus, essays, dict.fromkeys(roles, 0.0), np.random.default_rng(0))


def iterate_unmasked(corpus: Corpus, essays: list[Essay], batch_size: int, *roles: str) -> Iterator[Batch]:
    for start in range(0, len(essays), batch_size):
        yield collate_unmasked(corpus, essays[start : start + batch_size], *roles)


@dataclass
class TrainingBatches(torch.utils.data.Dataset):
    """Batch `step` depends only on `step` and `seed`."""

    corpus: Corpus
    donors: np.ndarray | None  # needed only with a recombination_rate
    substitution: WordSubstitution | None  # needed only with a substitution_rate
    batch_size: int
    mask_rates: dict[str, float]
    recombination_rate: float
    substitution_rate: float
    seed: int

    def __getitem__(self, step: int) -> Batch:
        examples = self.corpus.splits["train"]
        epoch, index = divmod(step, len(examples) // self.batch_size)
        order = np.random.default_rng([self.seed, 0, epoch]).permutation(len(examples))
        rng = np.random.default_rng([self.seed, 1, step])
        essays = []
        for essay_index in order[index * self.batch_size : (index + 1) * self.batch_size]:
            essay = examples[essay_index]
            if rng.random() < self.recombination_rate:
                essay = recombine_essays(essay, examples[rng.choice(self.donors[essay_index])], rng)
            # Substitution would discard an essay's language labels, which are scarce.
            if rng.random() < self.substitution_rate and np.isnan(essay.quality[0]):
                essay = self.substitution.substitute_words(essay, rng)
            essays.append(augment_layout(essay, rng))
        return collate_essays(self.corpus, essays, self.mask_rates, rng)
