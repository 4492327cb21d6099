"""The conditional random field of models/reader/crf.ts, batched."""

import torch
from torch import Tensor

TAG_COUNT = 15
FORBIDDEN = -1e4


def compute_log_partition(emissions: Tensor, transitions: Tensor, clause_mask: Tensor) -> Tensor:
    """The CRF's log partition per essay, by a tree of log-space products. `transitions` is [essays or 1, 16, 15]."""
    source, target = (
        torch.arange(TAG_COUNT + 1, device=emissions.device)[:, None],
        torch.arange(TAG_COUNT, device=emissions.device),
    )
    is_allowed = (target == 0) | (target % 2 == 1) | (source == target) | (source == target - 1)
    transitions = transitions + FORBIDDEN * ~is_allowed
    identity = FORBIDDEN * (source[:-1] != target)
    steps = torch.where(clause_mask[:, 1:, None, None], transitions[:, None, :-1] + emissions[:, 1:, None], identity)
    steps = torch.cat([(transitions[:, -1] + emissions[:, 0])[:, None, None].expand(-1, 1, TAG_COUNT, -1), steps], 1)
    while steps.shape[1] > 1:
        if steps.shape[1] % 2:
            steps = torch.cat([steps, identity.expand(len(steps), 1, -1, -1)], 1)
        steps = (steps[:, 0::2, :, :, None] + steps[:, 1::2, None]).logsumexp(3)
    return steps[:, 0, 0].logsumexp(1)


def compute_marginals(emissions: Tensor, transitions: Tensor, clause_mask: Tensor) -> tuple[Tensor, Tensor]:
    """Returns tag marginals [essays, clauses, 15] and expected transition counts [essays, 16, 15]."""
    with torch.enable_grad():
        inputs = [
            emissions.detach().requires_grad_(),
            transitions.detach().repeat(len(emissions), 1, 1).requires_grad_(),
        ]
        return torch.autograd.grad(compute_log_partition(*inputs, clause_mask).sum(), inputs)


def encode_tags(tags: Tensor) -> tuple[Tensor, Tensor]:
    """The same statistics for known `tags`. They are zero where a tag is -1."""
    marginals = (tags[..., None] == torch.arange(TAG_COUNT, device=tags.device)).float()
    return marginals, torch.cat([marginals[:, :-1].transpose(1, 2) @ marginals[:, 1:], marginals[:, :1]], 1)
