"""The head of models/reader/head.ts on an encoder. Teacher and student differ only in their encoders and sizes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from batches import Batch
from corpus import TOKEN_FEATURE_COUNT
from crf import FORBIDDEN, TAG_COUNT
from encoder import NORM_EPSILON, Encoder, sum_segments

DISTANCE_BUCKET_COUNT = 21
EDGE_CLAUSE_COUNT = 8
WORD_WIDTH = 100


@dataclass(frozen=True)
class HeadShape:
    words: int
    token_width: int
    clause_width: int
    blocks: int
    heads: int
    manner_width: int
    dropout: float


class ReaderOutput(NamedTuple):
    emissions: Tensor  # [essays, clauses, TAG_COUNT]
    effectiveness: Tensor  # [essays, clauses, 3]
    quality: Tensor  # [essays, 7]
    token_states: Tensor  # [tokens, encoder width]
    clause_states: Tensor  # [essays, clauses, clause width]
    embedding: Tensor  # [essays, encoder width]


class ClauseBlock(nn.Module):
    def __init__(self, shape: HeadShape) -> None:
        super().__init__()
        width = shape.clause_width
        self.head_count, self.dropout = shape.heads, nn.Dropout(shape.dropout)
        self.local_norm, self.attention_norm = nn.LayerNorm(width, NORM_EPSILON), nn.LayerNorm(width, NORM_EPSILON)
        self.local = nn.Linear(3 * width, width)
        self.local_out, self.query, self.key, self.value, self.attention_out = (
            nn.Linear(width, width) for _ in range(5)
        )
        self.distance = nn.Embedding.from_pretrained(torch.zeros(DISTANCE_BUCKET_COUNT, shape.heads), freeze=False)

    def forward(self, states: Tensor, clause_mask: Tensor, buckets: Tensor) -> Tensor:
        padded = F.pad(self.local_norm(states) * clause_mask[..., None], (0, 0, 1, 1))
        local = F.relu(self.local(torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], 2)))
        states = states + self.dropout(self.local_out(local))
        normed = self.attention_norm(states)
        query, key, value = (
            part(normed).unflatten(2, (self.head_count, -1)).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        bias = (buckets @ self.distance.weight).permute(2, 0, 1).float() + FORBIDDEN * ~clause_mask[:, None, None]
        attended = (query @ key.transpose(2, 3) * query.shape[3] ** -0.5 + bias).softmax(3) @ value
        return states + self.dropout(self.attention_out(attended.transpose(1, 2).flatten(2)))


@torch.no_grad()
def compute_similarity_features(clause_sums: Tensor, clause_mask: Tensor) -> Tensor:
    """The last seven clause features of models/reader/features.ts."""
    directions = F.normalize(clause_sums, dim=2)
    other = torch.arange(clause_mask.shape[1], device=clause_mask.device)
    offset, count = other - other[:, None], clause_mask.sum(1)[:, None, None]
    similarity = (directions @ directions.transpose(1, 2)).float() * (offset != 0) * clause_mask[:, None]
    edge = ((count + 3) // 4).clamp(max=EDGE_CLAUSE_COUNT)
    regions = [
        offset == -1,
        offset == 1,
        (offset >= -EDGE_CLAUSE_COUNT) & (offset < -1),
        (offset >= 2) & (offset <= EDGE_CLAUSE_COUNT),
        other < edge,
        other >= count - edge,
        (offset >= EDGE_CLAUSE_COUNT) & (offset < 5 * EDGE_CLAUSE_COUNT) & (other >= edge) & (other < count - edge),
    ]
    return 3 * torch.stack([(similarity * region).amax(2) for region in regions], 2).clamp(min=0)


def get_distance_buckets(clause_count: int, device: torch.device) -> Tensor:
    """One-hot, [clauses, clauses, DISTANCE_BUCKET_COUNT]."""
    index = torch.arange(clause_count, device=device)
    offset, middle = index - index[:, None], DISTANCE_BUCKET_COUNT // 2
    distance = offset.abs().float()
    bucket = torch.where(distance <= 4, distance, 4 + (1.5 * (distance / 4).log2() - 1e-4).ceil()).clamp(max=middle)
    return ((middle + offset.sign() * bucket)[..., None] == torch.arange(DISTANCE_BUCKET_COUNT, device=device)).float()


class Head(nn.Module):
    def __init__(self, encoder_width: int, shape: HeadShape) -> None:
        super().__init__()
        self.shape, self.dropout = shape, nn.Dropout(shape.dropout)
        self.words = nn.Embedding.from_pretrained(0.1 * torch.randn(shape.words, WORD_WIDTH), freeze=False)
        self.vectors = nn.Linear(encoder_width, shape.token_width)
        self.typed = nn.Linear(WORD_WIDTH + TOKEN_FEATURE_COUNT, shape.token_width)
        self.convolution0 = nn.Linear(3 * shape.token_width, shape.token_width)
        self.clauses, self.places = (
            nn.Linear(3 * shape.token_width, shape.clause_width),
            nn.Linear(32, shape.clause_width),
        )
        self.blocks = nn.ModuleList(ClauseBlock(shape) for _ in range(shape.blocks))
        self.clauses_norm = nn.LayerNorm(shape.clause_width, NORM_EPSILON)
        self.meaning = nn.Linear(encoder_width, 16)
        self.manner = nn.Linear(shape.clause_width + shape.token_width + 16, shape.manner_width)
        self.tags_out, self.effectiveness_out = (
            nn.Linear(shape.clause_width, TAG_COUNT),
            nn.Linear(shape.clause_width, 3),
        )
        self.quality_out = nn.Linear(shape.manner_width, 7)
        self.transitions = nn.Parameter(torch.zeros(TAG_COUNT + 1, TAG_COUNT))

    def forward(self, batch: Batch, vectors: Tensor, embedding: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        clause_mask, lengths = batch["clause_mask"], batch["clause_lengths"][..., None]

        def sum_clauses(values: Tensor) -> Tensor:
            return sum_segments(values, batch["token_clauses"], clause_mask.numel()).unflatten(0, clause_mask.shape)

        typed = torch.cat([self.dropout(self.words(batch["word_ids"])), batch["token_features"]], 1)
        tokens = F.relu(self.vectors(self.dropout(vectors)) + self.typed(typed))
        is_same_essay = (batch["token_essays"].diff() == 0)[:, None]
        before, after = (
            F.pad(tokens[:-1] * is_same_essay, (0, 0, 1, 0)),
            F.pad(tokens[1:] * is_same_essay, (0, 0, 0, 1)),
        )
        tokens = tokens + F.relu(self.convolution0(torch.cat([before, tokens, after], 1)))
        means = sum_clauses(tokens) / lengths.clamp(min=1)
        ends = [
            tokens.index_select(0, batch[name].flatten()).unflatten(0, clause_mask.shape)
            for name in ("first_tokens", "last_tokens")
        ]
        features = torch.cat(
            [batch["position_features"], compute_similarity_features(sum_clauses(vectors.detach()), clause_mask)], 2
        )
        states = (self.clauses(self.dropout(torch.cat([means, *ends], 2))) + self.places(features)).float()
        buckets = get_distance_buckets(clause_mask.shape[1], clause_mask.device)
        for block in self.blocks:
            states = block(states, clause_mask, buckets)
        states = self.clauses_norm(states)
        pooled = (torch.cat([states, means], 2) * lengths).sum(1) / batch["token_counts"][:, None]
        quality = self.quality_out(F.gelu(self.manner(torch.cat([pooled, self.meaning(self.dropout(embedding))], 1))))
        return self.tags_out(states).float(), self.effectiveness_out(states).float(), quality.float(), states


class Reader(nn.Module):
    def __init__(self, encoder: Encoder, shape: HeadShape) -> None:
        super().__init__()
        self.encoder, self.head = encoder, Head(encoder.width, shape)
        self.embedding_mean, self.embedding_std = (
            nn.Buffer(torch.zeros(encoder.width)),
            nn.Buffer(torch.ones(encoder.width)),
        )

    def forward(self, batch: Batch) -> ReaderOutput:
        return self.apply_head(batch, *self.encoder(batch))

    def apply_head(self, batch: Batch, token_states: Tensor, essay_states: Tensor) -> ReaderOutput:
        vectors = token_states
        if self.encoder.role == "student":  # as in models/reader/encode.ts, which stores 24 steps a unit in an int8
            vectors = token_states - essay_states.index_select(0, batch["token_essays"])
            vectors = (vectors * (vectors.square().mean(1, keepdim=True) + 1e-8).rsqrt()).clamp(-127 / 24, 127 / 24)
        embedding = (essay_states - self.embedding_mean) / self.embedding_std
        emissions, effectiveness, quality, clause_states = self.head(batch, vectors, embedding)
        return ReaderOutput(emissions, effectiveness, quality, vectors, clause_states, embedding)


def run_readers(readers: Sequence[Reader], batch: Batch) -> list[ReaderOutput]:
    """`readers` share an encoder, which runs once."""
    states = readers[0].encoder(batch)
    return [reader.apply_head(batch, *states) for reader in readers]
