"""The detector, a U-Net, and the recogniser of labels, a convolutional recurrent network."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from hgrdsl.readers.image import layers, strips

_CHANNELS = (32, 64, 96, 144, 192)
_DEPTHS = (1, 1, 2, 2, 1)
"""The number of residual pairs at each scale."""
_HIDDEN = 128


def _block(
    inputs: int, outputs: int, stride: int | tuple[int, int] = 1, size: int = 3
) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(_block(width, width), _block(width, width)[:2])

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.branch(features))


class Detector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            nn.Sequential(
                _block(before, width, stride=2, size=4 if before == 3 else 3),
                *(_Residual(width) for _ in range(depth)),
            )
            for (before, width), depth in zip(pairwise((3, *_CHANNELS)), _DEPTHS, strict=True)
        )
        steps = list(pairwise(_CHANNELS[::-1]))
        self.narrow = nn.ModuleList(nn.Conv2d(wide, narrow, 1) for wide, narrow in steps)
        self.up = nn.ModuleList(_block(narrow, narrow) for _, narrow in steps)
        last = nn.Conv2d(48, layers.COUNT, 1)
        assert last.bias is not None
        nn.init.constant_(last.bias[: layers.TRACED.stop], -4)  # nearly all is background
        self.head = nn.Sequential(_block(_CHANNELS[0], 48), last)

    def forward(self, pixels: Tensor) -> Tensor:
        """From RGB levels of 0 to 255, to logits."""
        features, skips = 1 - pixels / 255, []
        for stage in self.down:
            skips.append(features := stage(features))
        for narrow, stage, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            features = stage(skip + functional.interpolate(narrow(features), scale_factor=2))
        output: Tensor = self.head(features)
        return output


class Recogniser(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.convolutions = nn.Sequential(
            *(_block(1, 32, 2, 4), _block(32, 48), _block(48, 80, 2), _Residual(80)),
            *(_block(80, 128, (2, 1)), _block(128, 128)),
        )
        self.columns = nn.Sequential(nn.Linear(128 * strips.HEIGHT // 8, 192), nn.LayerNorm(192))
        self.recurrence = nn.LSTM(192, _HIDDEN, 2, bidirectional=True)
        self.head = nn.Linear(2 * _HIDDEN + 192, len(strips.ALPHABET))

    def forward(self, strips: Tensor) -> Tensor:
        """Gives logits, for each column of four pixels and each strip."""
        features = self.convolutions(strips[:, None] / 255)
        columns = self.columns(features.flatten(1, 2).permute(2, 0, 1))
        output: Tensor = self.head(torch.cat([self.recurrence(columns)[0], columns], 2))
        return output


def detection_loss(
    output: Tensor,
    heat: Tensor,
    is_known: Tensor,
    strokes: Tensor,
    log_size: Tensor,
    size_weight: Tensor,
) -> Tensor:
    """The arguments are as in a `View`."""
    wanted, logits = heat / 255, output[:, : layers.TRACED.stop]
    entropy = (
        functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none") * is_known
    )
    # Cells that are already right count for little, or the background would drown the peaks.
    miss = (logits.detach().sigmoid() - wanted)[:, layers.PEAKED].abs()
    peaks = (entropy[:, layers.PEAKED] * (miss + 0.03)).sum()
    counts = functional.cross_entropy(
        output[:, layers.STROKES], strokes.long() - 1, ignore_index=-1, reduction="sum"
    )
    sizes = ((output[:, layers.LOG_SIZE] - log_size).abs() * size_weight[:, None]).sum()
    total = peaks + 0.1 * entropy[:, layers.TRACED].sum() + 0.3 * counts + 0.7 * sizes
    return torch.div(total, len(output))


def recognition_loss(output: Tensor, characters: Tensor, lengths: Tensor) -> Tensor:
    frames = torch.full_like(lengths, len(output))
    total = functional.ctc_loss(
        output.log_softmax(2), characters, frames, lengths, reduction="sum", zero_infinity=True
    )
    return torch.div(total, len(lengths))
