from tabledice.vtt._protocol import METHODS
from tests.vtt.real_calls import real_calls
from tools import messages


def test_the_generated_files_are_up_to_date():
    """If they are not, run `python -m tools.messages`."""
    for path, text in messages.files().items():
        assert path.read_text(encoding="utf-8") == text


def test_a_real_reply_of_every_method_fits_the_schema():
    assert {method for method, *_ in real_calls()} == set(METHODS)
