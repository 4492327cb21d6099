"""The encoder of models/reader/encoder.ts, over windows that are concatenated without padding."""

from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.attention.varlen import varlen_attn

from batches import Batch
from corpus import TOKEN_FEATURE_COUNT

NORM_EPSILON = 1e-12
QUANTISATION_PROGRESS = 0.95  # the fraction of training after which the encoder is int8
PRUNING_DAMPING = 0.01  # a fraction of each unit's variance, which keeps the refitted weights small
MAX_WINDOW_LENGTH = 768  # an upper bound: the teacher's window size plus the longest clause
BERT_LAYER_NAMES = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "attended": "attention.output.dense",
    "mixed": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "out": "output.LayerNorm",
}


def enable_autocast() -> torch.autocast:
    return torch.autocast("cuda", torch.bfloat16, enabled=torch.cuda.is_available())


def sum_segments(values: Tensor, segment_ids: Tensor, segment_count: int) -> Tensor:
    return values.new_zeros(segment_count, values.shape[1], dtype=torch.float32).index_add(
        0, segment_ids, values.float()
    )


def quantise_matrix(matrix: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    """Returns whole numbers within ±`limit`, and a scale for each row."""
    scale = (matrix.abs().amax(1, keepdim=True) / limit).clamp(min=1e-12)
    return (matrix / scale).round(), scale


def get_quantisation_limit(module: nn.Module) -> int:
    return 127 if isinstance(module, nn.Embedding) else 63


def compute_attention(query: Tensor, key: Tensor, value: Tensor, window_offsets: Tensor) -> Tensor:
    """Attention within each window. Inputs and result are [pieces, heads, head width]."""
    if query.is_cuda:
        return varlen_attn(query, key, value, window_offsets, window_offsets, MAX_WINDOW_LENGTH, MAX_WINDOW_LENGTH)
    windows = zip(
        *(part.transpose(0, 1)[None].split(window_offsets.diff().tolist(), 2) for part in (query, key, value)),
        strict=True,
    )
    return torch.cat([F.scaled_dot_product_attention(*window)[0].transpose(0, 1) for window in windows])


class EncoderLayer(nn.Module):
    def __init__(self, width: int, head_count: int, dropout: float, epsilon: float) -> None:
        super().__init__()
        self.head_count, self.dropout = head_count, nn.Dropout(dropout)
        self.query, self.key, self.value, self.attended = (nn.Linear(width, width) for _ in range(4))
        self.up, self.down = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.mixed, self.out = nn.LayerNorm(width, epsilon), nn.LayerNorm(width, epsilon)
        self.is_quantised = False

    def round_input(self, values: Tensor) -> Tensor:
        """Imitates ONNX Runtime's dynamic uint8 quantisation, with a straight-through gradient."""
        if not self.is_quantised:
            return values
        exact = values.detach().float()
        step = (exact.amax() - exact.amin()) / 255
        return values + ((exact / step).round() * step - exact)

    def apply_feed_forward(self, states: Tensor, attended: Tensor) -> Tensor:
        """All of the layer that follows attention. train.py compiles this part."""
        states = self.mixed(states + self.dropout(self.attended(self.round_input(attended))))
        inner = F.gelu(self.up(self.round_input(states)))
        return self.out(states + self.dropout(self.down(self.round_input(inner))))

    def forward(self, states: Tensor, window_offsets: Tensor) -> Tensor:
        inputs = self.round_input(states)
        parts = (part(inputs).unflatten(1, (self.head_count, -1)) for part in (self.query, self.key, self.value))
        return self.apply_feed_forward(states, compute_attention(*parts, window_offsets).flatten(1))

    @torch.no_grad()
    def prune_units(self, activations: Tensor, inner_width: int) -> None:
        """Removes units one at a time, and refits the others by least squares (Hassibi and Stork 1992)."""
        activations, weight = activations.float(), self.down.weight.clone()
        covariance = activations.T.cov()
        inverse = (covariance + torch.diag(PRUNING_DAMPING * covariance.diag() + 1e-8)).inverse()
        is_kept = torch.ones_like(self.up.bias, dtype=torch.bool)
        for _ in range(len(is_kept) - inner_width):
            errors = self.out.weight.square() @ weight.square() / inverse.diag()
            unit = errors.masked_fill(~is_kept, torch.inf).argmin()
            coefficients = inverse[unit] / inverse[unit, unit]
            weight.addr_(weight[:, unit].clone(), coefficients, alpha=-1)
            inverse.addr_(inverse[:, unit].clone(), coefficients, alpha=-1)
            is_kept[unit] = False
        self.down.bias += (self.down.weight - weight) @ activations.mean(0)
        self.up.weight, self.up.bias = nn.Parameter(self.up.weight[is_kept]), nn.Parameter(self.up.bias[is_kept])
        self.down.weight = nn.Parameter(weight[:, is_kept])
        self.up.out_features = self.down.in_features = inner_width


class Encoder(nn.Module):
    """The first `layer_count` layers of a BERT or RoBERTa checkpoint."""

    def __init__(self, directory: Path, role: str, layer_count: int, head_count: int, dropout: float) -> None:
        super().__init__()
        checkpoint = load_file(directory / "model.safetensors")
        is_roberta = any(name.startswith("roberta.") for name in checkpoint)
        source = {name.removeprefix("roberta."): tensor.float() for name, tensor in checkpoint.items()}
        pieces = source["embeddings.word_embeddings.weight"]
        positions = source["embeddings.position_embeddings.weight"][2 if is_roberta else 0 :]
        epsilon = 1e-5 if is_roberta else NORM_EPSILON
        self.role, self.width = role, pieces.shape[1]
        self.pieces = nn.Embedding.from_pretrained(pieces, freeze=False)
        self.positions = nn.Embedding.from_pretrained(
            positions + source["embeddings.token_type_embeddings.weight"][0], freeze=False
        )
        self.embedded = nn.LayerNorm(self.width, epsilon)
        # Shows the encoder letter case, spelling and paragraph breaks, which its pieces omit. It starts at zero.
        self.features = nn.Linear(TOKEN_FEATURE_COUNT, self.width)
        for parameter in self.features.parameters():
            nn.init.zeros_(parameter)
        self.layers = nn.ModuleList(EncoderLayer(self.width, head_count, dropout, epsilon) for _ in range(layer_count))
        names = {"embedded": "embeddings.LayerNorm"}
        for index in range(layer_count):
            names |= {
                f"layers.{index}.{ours}": f"encoder.layer.{index}.{theirs}" for ours, theirs in BERT_LAYER_NAMES.items()
            }
        for ours, theirs in names.items():
            self.get_submodule(ours).load_state_dict({part: source[f"{theirs}.{part}"] for part in ("weight", "bias")})

    @torch.no_grad()
    def prune_units(self, batch: Batch, inner_width: int) -> None:
        """Prunes each layer's units to `inner_width`, from the bottom up, by its activations on `batch`."""
        activations: list[Tensor] = []
        for layer in self.layers:
            with (
                layer.down.register_forward_pre_hook(lambda _, inputs: activations.append(inputs[0])),
                enable_autocast(),
            ):
                self(batch)
            layer.prune_units(activations.pop(), inner_width)

    @torch.no_grad()
    def freeze_quantised(self) -> None:
        """Rounds and freezes the matrices, so that further training adapts the rest to the int8 encoder."""
        for module in self.modules():
            if isinstance(module, (nn.Linear, nn.Embedding)):
                module.weight.requires_grad_(False).copy_(
                    torch.mul(*quantise_matrix(module.weight, get_quantisation_limit(module)))
                )
            elif isinstance(module, EncoderLayer):
                module.is_quantised = True

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Returns each token's mean piece state, and each essay's mean token state."""
        inputs = {name.removeprefix(f"{self.role}_"): value for name, value in batch.items()}
        features = self.features(F.pad(batch["token_features"], (0, 0, 0, 1))[inputs["piece_tokens"]])
        states = self.embedded(self.pieces(inputs["piece_ids"]) + self.positions(inputs["positions"]) + features)
        for layer in self.layers:
            states = layer(states, inputs["window_offsets"])
        tokens = (
            sum_segments(states, inputs["piece_tokens"], len(batch["word_ids"]) + 1)[:-1]
            / inputs["piece_counts"][:, None]
        )
        return tokens, sum_segments(tokens, batch["token_essays"], len(batch["token_counts"])) / batch["token_counts"][
            :, None
        ]
