"""In the checkout, the renderer is a top-level package. A wheel has it here instead."""

from render import *  # noqa: F403
