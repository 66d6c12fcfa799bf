import pytest
from discord import SelectOption, ui

from bot.ui.cards import button, menu
from bot.ui.rows import Rows

UNSAID = {"disabled": False, "min_values": 1, "max_values": 1, "required": True}


@pytest.mark.parametrize("kinds", ["", "b", "bbbbbb", "mb", "bmb", "bbbbmbbmb", "b" * 25])
async def test_controls_are_laid_out_as_discord_py_would(kinds):
    ours, theirs = [], ui.View()
    for name, kind in ((f"{kind}{number}", kind) for number, kind in enumerate(kinds)):
        if kind == "b":
            ours.append(button("Press", name))
            theirs.add_item(ui.Button(label="Press", custom_id=name))
        else:
            ours.append(menu("Pick", name, {"One": "The first"}))
            options = [SelectOption(label="One", description="The first")]
            theirs.add_item(ui.Select(placeholder="Pick", custom_id=name, options=options))
    wanted = theirs.to_components()
    for row in wanted:
        row["components"] = [
            {key: value for key, value in each.items() if (key, value) not in UNSAID.items()}
            for each in row["components"]
        ]
    assert Rows(ours).to_components() == wanted
