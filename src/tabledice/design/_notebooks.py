"""Showing a chart in a notebook, without pyplot and without any `%matplotlib` line."""

from __future__ import annotations

import io
import sys
from importlib import import_module
from typing import Any

from matplotlib.axes import Axes


class NotebookAxes(Axes):
    """Axes that a notebook shows as a picture, though pyplot has never heard of them."""

    # Whether the cell that is running has shown this chart already.
    _on_show = False

    def show(self) -> None:
        """In a notebook, show the chart now, and redraw it in place if the cell then changes it."""
        ipython = sys.modules.get("IPython")
        shell = ipython and ipython.get_ipython()
        if shell is None or not hasattr(shell, "kernel"):
            return
        output = self._display(display_id=True)

        def finish(_result: object) -> None:
            shell.events.unregister("post_run_cell", finish)
            self._on_show = False
            if self.figure.figure.stale:
                output.update(self._picture(), raw=True)

        self._on_show = True
        shell.events.register("post_run_cell", finish)

    def _ipython_display_(self) -> None:
        if not self._on_show:
            self._display()

    def _display(self, **options: object) -> Any:
        return import_module("IPython.display").display(self._picture(), raw=True, **options)

    def _picture(self) -> dict[str, object]:
        return {"image/png": self._repr_png_(), "text/plain": repr(self)}

    def _repr_png_(self) -> bytes:
        picture, figure = io.BytesIO(), self.figure.figure
        figure.savefig(picture, format="png")
        figure.stale = False
        return picture.getvalue()
