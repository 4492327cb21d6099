"""The optimiser and the progress log of both training scripts."""

import time

import torch
from torch import Tensor, nn

START_TIME = time.monotonic()


def log(message: str) -> None:
    print(f"{time.monotonic() - START_TIME:5.0f} s  {message}", flush=True)


class Optimizer:
    """AdamW with a warm-up and a linear decay. `rates` maps a prefix of parameter names to a peak learning rate."""

    def __init__(self, module: nn.Module, rates: dict[str, float]) -> None:
        groups: dict[tuple[float, float], list[Tensor]] = {}
        for name, parameter in module.named_parameters():
            rate = next(rate for prefix, rate in rates.items() if name.startswith(prefix))
            decay = 0.02 if parameter.ndim == 2 and not name.endswith("transitions") else 0.0
            groups.setdefault((rate, decay), []).append(parameter)
        self.parameters = list(module.parameters())
        settings = [{"params": params, "peak": rate, "weight_decay": decay} for (rate, decay), params in groups.items()]
        self.adamw = torch.optim.AdamW(settings, betas=(0.9, 0.98), eps=1e-6, fused=True)

    def apply_loss(self, loss: Tensor, progress: float) -> None:
        for group in self.adamw.param_groups:
            group["lr"] = group["peak"] * max(0.0, min((progress + 1e-4) / 0.05, (1 - progress) / 0.95))
        loss.backward()
        nn.utils.clip_grad_norm_(self.parameters, 1.0)
        self.adamw.step()
        self.adamw.zero_grad()
