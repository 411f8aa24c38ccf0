"""The learnt policy, and its training. It needs the extra `dqn`."""

from hgrdsl.extras import needing_extra

with needing_extra("dqn", "the DQN policy"):
    import safetensors  # noqa: F401
    import torch  # noqa: F401
    import torch_geometric  # noqa: F401
