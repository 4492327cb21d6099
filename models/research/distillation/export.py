"""Reads and writes a reader in the product's file format."""

import json
import re
import shutil
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from corpus import TOKEN_FEATURE_COUNT, Corpus
from encoder import get_quantisation_limit, quantise_matrix
from reader import WORD_WIDTH, Head, Reader


def describe_tensor(module: nn.Module, state_name: str) -> tuple[nn.Module, str, str]:
    """Returns the tensor's owner, the last part of its name in the product, and that whole name."""
    path, _, leaf = state_name.rpartition(".")
    owner = module.get_submodule(path)
    if leaf == "weight":
        leaf = "table" if isinstance(owner, nn.Embedding) else "gain" if isinstance(owner, nn.LayerNorm) else leaf
    name = re.sub(r"s\.(\d+)", r"\1", f"{path}.{leaf}".lstrip("."))
    return owner, leaf, re.sub(r"_(\w)", lambda match: match[1].upper(), name)


def import_weights(module: nn.Module, path: Path) -> None:
    """The inverse of `export_weights`."""
    weights, state = load_file(path), module.state_dict()
    for state_name, current in state.items():
        _, leaf, name = describe_tensor(module, state_name)
        tensor = (weights[name].T if leaf == "weight" else weights[name]).float()
        scale = weights.get(f"{name}.scale")
        state[state_name] = (tensor if scale is None else tensor * scale[:, None]).reshape(current.shape)
    module.load_state_dict(state)


def export_weights(module: nn.Module) -> dict[str, Tensor]:
    """Names, transposes and quantises as models/runtime/weights.ts does."""
    weights = {}
    for state_name, tensor in module.state_dict().items():
        (owner, leaf, name), tensor = describe_tensor(module, state_name), tensor.detach().float().cpu()
        if leaf == "transitions":
            tensor = tensor.flatten()
        elif tensor.ndim == 2:
            tensor, scale = quantise_matrix(tensor, get_quantisation_limit(owner))
            weights[f"{name}.scale"], tensor = (
                scale.flatten(),
                (tensor.T if leaf == "weight" else tensor).to(torch.int8),
            )
        weights[name] = tensor.contiguous()
    return weights


def save_head(head: Head, directory: Path, name: str, method: str) -> None:
    shape = head.shape
    head_sizes = {
        "tokenWidth": shape.token_width,
        "clauseWidth": shape.clause_width,
        "blocks": shape.blocks,
        "heads": shape.heads,
    }
    head_sizes |= {"words": shape.words, "wordWidth": WORD_WIDTH, "convolutions": 1, "mannerWidth": shape.manner_width}
    description = {"shape": head_sizes | {"dropout": shape.dropout}, "recipe": {"method": method}}
    save_file(export_weights(head), directory / f"{name}.safetensors")
    (directory / f"{name}.json").write_text(json.dumps(description) + "\n")


def save_reader(
    reader: Reader, corpus: Corpus, tokenizer_path: Path, directory: Path, method: str = "distillation"
) -> None:
    """Writes a directory that `assemble` takes as a run, with one head named head1."""
    encoder = reader.encoder
    directory.mkdir(parents=True, exist_ok=True)
    save_file(export_weights(encoder), directory / "encoder.safetensors")
    save_head(reader.head, directory, "head1", method)
    shutil.copy(tokenizer_path, directory)
    sizes = {
        "layers": len(encoder.layers),
        "width": encoder.width,
        "heads": encoder.layers[0].head_count,
        "innerWidth": encoder.layers[0].up.out_features,
    }
    files = {
        "encoder.json": sizes
        | {
            "pieces": encoder.pieces.num_embeddings,
            "positions": encoder.positions.num_embeddings,
            "tokenFeatures": TOKEN_FEATURE_COUNT,
        },
        "inputs.json": corpus.input_tables,
    }
    for name, content in files.items():
        (directory / name).write_text(json.dumps(content) + "\n")
