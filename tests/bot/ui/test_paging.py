from hypothesis import given
from hypothesis import strategies as st

from bot.ui.cards import Card, Part, button
from bot.ui.paging import messages_of
from bot.ui.text import length

WORDS = st.sampled_from(["x" * 90, "😀" * 700, "a\\*b", "\n", " ", "y" * 2500])
TEXT = st.lists(WORDS, max_size=12).map("".join)
PARTS = st.lists(
    st.builds(Part, st.just("T"), st.lists(TEXT.filter(str.strip), max_size=2)), max_size=30
)


def letters(cards):
    texts = [
        each.text + each.body + "".join(map("".join, (p.lines for p in each.parts)))
        for each in cards
    ]
    return "".join("".join(texts).split())


@given(TEXT, TEXT, PARTS)
def test_a_card_of_any_length_keeps_every_letter_and_fits_discords_limits(text, body, parts):
    card = Card(text, "t" * 256, body, parts, "f" * 100, "q" * 1300, controls=[button("Go", "go")])
    messages = messages_of(card)
    assert letters(messages) == letters([card])
    assert [each for each in messages if each.controls] == messages[-1:]
    for each in messages:
        fields = [(part.title, "\n".join(part.lines)) for part in each.parts]
        in_embeds = (
            each.title + each.body + each.footer + each.question + "".join(map("".join, fields))
        )
        assert length(each.text) <= 2000
        assert length(each.body) <= 4096
        assert length(in_embeds) <= 6000
        assert len(fields) <= 25
        assert all(0 < length(value) <= 1024 for _, value in fields)
