"""Charts in a real Jupyter kernel, which has run no %matplotlib line and no pyplot."""

import base64
import sys

import pytest

manager = pytest.importorskip("jupyter_client.manager")
pytest.importorskip("ipykernel")


@pytest.fixture(scope="module")
def cell(tmp_path_factory):
    """Runs a cell, and gives the kind of each message that carried a picture."""
    folder = tmp_path_factory.mktemp("notebook")
    kernel = manager.KernelManager(connection_file=str(folder / "kernel.json"))
    kernel.kernel_spec.argv[0] = sys.executable
    kernel.start_kernel(cwd=folder)
    client = kernel.client()

    def run(code):
        messages = []
        reply = client.execute_interactive(code, output_hook=messages.append, timeout=120)
        assert reply["content"]["status"] == "ok", reply["content"]
        pictures = [
            (message["msg_type"], base64.b64decode(picture))
            for message in messages
            if (picture := message["content"].get("data", {}).get("image/png"))
        ]
        assert all(picture.startswith(b"\x89PNG") for _, picture in pictures)
        return [kind for kind, _ in pictures]

    try:
        client.start_channels()
        client.wait_for_ready(timeout=120)
        run("from tabledice.design import chart")
        yield run
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)


@pytest.mark.parametrize(
    ("code", "pictures"),
    [
        ("chart('2d6')", 1),
        ("for n in (1, 2, 3):\n    chart(f'{n}d6')", 3),
        ("chart('2d6', output='saved.png');", 0),
        ("chart('2d6', output='saved.png')", 1),
    ],
)
def test_each_chart_shows_once(cell, code, pictures):
    assert cell(code) == ["display_data"] * pictures


def test_a_chart_that_its_cell_changes_is_redrawn_in_place_and_can_be_shown_again(cell):
    assert cell("ax = chart('2d6')\nax.set_title('Mine')") == [
        "display_data",
        "update_display_data",
    ]
    assert cell("ax") == ["display_data"]
