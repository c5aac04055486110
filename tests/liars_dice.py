"""The guide's Liar's Dice, taken from its page."""

import re
from pathlib import Path

GUIDE = Path(__file__).parent.parent / "docs" / "writing-a-game.md"
SOURCE = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)[0]

exec(compile(SOURCE, GUIDE, "exec"))
