"""Writes a network as ONNX, so that reading an image needs no torch."""

import io
import warnings

import torch


def as_onnx(
    network: torch.nn.Module, sample: torch.Tensor, name: str, free_axes: dict[int, str]
) -> bytes:
    file = io.BytesIO()
    axes = {name: free_axes, "output": {axis: f"output_{own}" for axis, own in free_axes.items()}}
    # The newer exporter would need another package, for the same graph.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network.eval(),
            (sample,),
            file,  # type: ignore[arg-type]
            input_names=[name],
            output_names=["output"],
            dynamic_axes=axes,
            dynamo=False,
        )
    return file.getvalue()
