"""Writes a network as ONNX, so that reading an image needs no torch."""

import io
import warnings

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper


def as_onnx(
    network: torch.nn.Module, sample: torch.Tensor, name: str, free_axes: dict[int, str]
) -> bytes:
    file = io.BytesIO()
    # The newer exporter would need another package, for the same graph.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            (sample,),
            file,  # type: ignore[arg-type]
            input_names=[name],
            output_names=["output"],
            dynamic_axes={name: free_axes},
            dynamo=False,
        )
    model = onnx.load_from_string(file.getvalue())
    _store_as_halves(model.graph)
    return bytes(model.SerializeToString())


def _store_as_halves(graph: onnx.GraphProto) -> None:
    """The file is half the size. The weights are widened again as it loads."""
    for weights in graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT:
            name, halves = weights.name, numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(numpy_helper.from_array(halves, f"{name}.half"))
            cast = helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, cast)
