"""The first release's reader of diagrams."""

import hgrdsl.readers.image  # noqa: F401  (it checks for the extra, and turns telemetry off)
