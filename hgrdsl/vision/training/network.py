"""The detector: a small U-Net whose output is half as fine as its input."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from hgrdsl.readers.image import layers

_CHANNELS = (32, 48, 80, 128)
_DEPTHS = (1, 1, 2, 3)


def _block(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Detector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            nn.Sequential(
                _block(before, width, stride=2, size=4 if before == 3 else 3),
                *(_block(width, width) for _ in range(depth)),
            )
            for before, width, depth in zip((3, *_CHANNELS), _CHANNELS, _DEPTHS, strict=False)
        )
        steps = list(zip(_CHANNELS[:0:-1], _CHANNELS[-2::-1], strict=True))
        self.narrow = nn.ModuleList(nn.Conv2d(wide, narrow, 1) for wide, narrow in steps)
        self.up = nn.ModuleList(_block(narrow, narrow) for _, narrow in steps)
        self.head = nn.Conv2d(_CHANNELS[0], layers.COUNT, 1)
        assert self.head.bias is not None
        nn.init.constant_(self.head.bias[: layers.TRACED.stop], -4)  # nearly all is background

    def forward(self, pixels: Tensor) -> Tensor:
        """From RGB levels of 0 to 255, with sides that are multiples of 16, to logits."""
        features, skips = 1 - pixels / 255, []
        for stage in self.down:
            skips.append(features := stage(features))
        for narrow, stage, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            features = stage(skip + functional.interpolate(narrow(features), scale_factor=2))
        output: Tensor = self.head(features)
        return output


def loss(output: Tensor, wanted: Tensor, weight: Tensor) -> Tensor:
    def entropy(part: slice) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            output[:, part], wanted[:, part], weight[:, part], reduction="none"
        )

    # Cells that are already right count for little, or the background would drown the peaks.
    miss = (output[:, layers.PEAKED].detach().sigmoid() - wanted[:, layers.PEAKED]).abs()
    peaks = (entropy(layers.PEAKED) * (miss + 0.03)).sum()
    strokes = -(output[:, layers.STROKES].log_softmax(1) * (wanted * weight)[:, layers.STROKES])
    sizes = (output - wanted)[:, layers.LOG_SIZE].abs() * weight[:, layers.LOG_SIZE]
    total = peaks + 0.12 * entropy(layers.TRACED).sum() + 0.6 * strokes.sum() + 0.5 * sizes.sum()
    return torch.div(total, len(output))
