"""Loads the output of the `export-examples` command."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

FEATURE_SCALE = 120
TOKEN_FEATURE_COUNT = 16
# Columns of the token features in models/reader/features.ts.
STARTS_SENTENCE, STARTS_PARAGRAPH, IS_MISSPELLED = 5, 6, 7
LEXICAL_COLUMNS = slice(7, 11)  # these depend only on the word
MAX_PIECES_PER_TOKEN = 8


@dataclass(frozen=True)
class Essay:
    entry_ids: np.ndarray  # [tokens]
    token_features: np.ndarray  # [tokens, TOKEN_FEATURE_COUNT], multiplied by FEATURE_SCALE
    clause_lengths: np.ndarray  # [clauses]
    tags: np.ndarray  # [clauses], -1 where unlabelled
    effectiveness: np.ndarray  # [clauses], -1 where unlabelled
    quality: np.ndarray  # [7], NaN where unlabelled
    prompt: str
    index: int  # in Corpus.essays; -1 for a recombined essay
    is_substituted: bool = False  # if so, the original's quality scores do not apply

    def get_clause_flags(self, column: int) -> np.ndarray:
        return self.token_features[get_offsets(self.clause_lengths), column] > 0


@dataclass(frozen=True)
class PieceTable:
    """The word pieces of each vocabulary entry, for one encoder."""

    piece_ids: np.ndarray  # [entries, MAX_PIECES_PER_TOKEN], padded with -1
    start_id: int
    end_id: int
    mask_id: int
    newline_id: int  # -1 for an encoder that is not shown paragraph breaks
    window_size: int


def get_offsets(lengths: np.ndarray) -> np.ndarray:
    return np.cumsum(lengths) - lengths


def pad_pieces(rows: list[list[int]]) -> np.ndarray:
    return np.array([(row + [-1] * MAX_PIECES_PER_TOKEN)[:MAX_PIECES_PER_TOKEN] for row in rows])


class Corpus:
    """An entry is a distinct pair of surface (the token as typed, with a leading space) and normalised form."""

    def __init__(self, directory: Path) -> None:
        index = json.loads((directory / "index.json").read_text())
        self.surfaces, self.forms, word_ids, student_pieces = zip(*index["entries"], strict=True)
        self.input_tables = index["inputTables"]
        self.word_ids, self.word_count = np.array(word_ids), len(self.input_tables["vocabulary"]) + 1
        self.piece_tables = {"student": PieceTable(pad_pieces(list(student_pieces)), 101, 102, 103, -1, 200)}

        def read_array(name: str, dtype: type) -> np.ndarray:
            return np.fromfile(directory / f"{name}.bin", dtype)

        clause_ends = np.cumsum([essay["clauseCount"] for essay in index["essays"]])[:-1]
        clause_lengths = read_array("clause_lengths", np.uint8).astype(np.int64)
        token_ends = np.cumsum(clause_lengths)[clause_ends - 1]
        columns = zip(
            np.split(read_array("entry_ids", np.uint32), token_ends),
            np.split(read_array("token_features", np.uint8).reshape(-1, TOKEN_FEATURE_COUNT), token_ends),
            np.split(clause_lengths, clause_ends),
            np.split(read_array("tags", np.int8), clause_ends),
            np.split(read_array("effectiveness", np.int8), clause_ends),
            strict=False,
        )
        self.essays: list[Essay] = []
        self.splits: dict[str, list[Essay]] = {}
        for record, arrays in zip(index["essays"], columns, strict=False):
            essay = Essay(*arrays, np.array(record["quality"], np.float32), record["prompt"], len(self.essays))
            self.essays.append(essay)
            self.splits.setdefault(record["split"], []).append(essay)
