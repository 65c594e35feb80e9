from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pypdfium2
import pytest
from PIL import Image

from bot import limits
from bot.printing.cards import Card, print_cards
from bot.rules.levels import Level
from bot.rules.sheet import Rank, Sheet, Skill, Trait

MM = 72 / 25.4
ADA = Sheet(
    "Ada Thornwood",
    (Skill("Dodge", Rank.FAIR), Skill("Sabre", Rank.SUPERIOR), Skill("Pistols", Rank.GOOD)),
    vocation="Engineer",
    weakness="Afraid of heights",
    notes={"Background": "Secretly a spy"},
)


def pages(*cards):
    return list(pypdfium2.PdfDocument(print_cards(cards).pdf))


def words(page):
    return " ".join(page.get_textpage().get_text_range().split())


def letters(page, wanted):
    """The left, bottom, right and top of each of those letters."""
    text = page.get_textpage()
    found = range(text.count_chars())
    return [text.get_charbox(n) for n in found if text.get_text_range(n, 1) == wanted]


def portrait():
    jpeg = BytesIO()
    Image.new("RGB", (120, 200), "grey").save(jpeg, "JPEG")
    return jpeg.getvalue()


def test_a_card_has_the_dossier_and_the_rules_but_no_notes():
    text = words(*pages(Card(ADA)))
    assert text.startswith(
        "Ada Thornwood Engineer SUPERIOR • Sabre GOOD • Pistols FAIR • Dodge "
        "Anything else: No Skill. WEAKNESS Afraid of heights WOUNDS Contest:"
    )
    assert "spy" not in text
    assert "Background" not in text


def test_a_relegated_superior_is_great_and_its_weakness_suspended():
    text = words(*pages(Card(ADA, superior_approved=False, weakness_suspended=True)))
    assert "Engineer GREAT • Sabre GOOD" in text
    assert "WEAKNESS (suspended)" in text


def test_global_and_an_npcs_other_skills_are_explained():
    skills = (Skill("Physics", Rank.GLOBAL),)
    scholar = Sheet("Zoe", skills, labels={Trait.PRIMARY: "Science"})
    text = words(*pages(Card(scholar), Card(Sheet("Thug", everything_else=Level.GOOD))))
    assert "GLOBAL • Physics GLOBAL plays as FAIR" in text
    assert "Primary trait (Science)" in text
    assert "Thug Anything else: GOOD." in text


def test_there_are_ten_open_boxes():
    [page] = pages(Card(ADA))
    picture = page.render().to_pil().convert("L")
    shades = []
    for shape in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = shape.get_bounds()
        if 5 * MM < right - left < 6 * MM and 5 * MM < top - bottom < 6 * MM:
            shades.append(picture.getpixel((left + 7, page.get_height() - top + 7)))
    assert shades == [255] * 10


def test_four_cards_share_a_page_that_fits_a4_and_letter():
    printed = pages(*(Card(replace(ADA, name=f"Ada {n}")) for n in range(5)))
    assert [words(page).count("WOUNDS") for page in printed] == [4, 1]
    assert words(printed[1]).startswith("Ada 4")
    assert printed[0].get_size() == pytest.approx((210 * MM, 11 * 72), abs=0.01)


def test_a_portrait_is_shown_if_given():
    [page] = pages(Card(ADA), Card(ADA, portrait=portrait()))
    [image] = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert image.get_px_size() == (120, 200)


@pytest.mark.parametrize("filler", ["Ж", "ЖЖЖЖ ", "龍"])
def test_the_longest_sheet_is_whole_and_inside_its_card(filler):
    long = filler * limits.WEAKNESS
    ranks = list(Rank) * 5
    skills = tuple(Skill(long[: limits.SKILL], rank) for rank in ranks[: limits.NPC_SKILLS])
    sheet = Sheet(
        long[: limits.NAME], skills, long[: limits.VOCATION], weakness=long[: limits.WEAKNESS]
    )
    [page] = pages(Card(sheet, portrait=portrait()))
    boxes = letters(page, filler[0])
    typed = [sheet.name, sheet.vocation, sheet.weakness, *(skill.name for skill in skills)]
    assert len(boxes) == "".join(typed).count(filler[0])
    assert min(box[0] for box in boxes) > 20 * MM
    assert max(box[2] for box in boxes) < 102 * MM
    assert min(box[1] for box in boxes) > letters(page, "D")[-2][3]  # the D of WOUNDS
    assert min(box[3] - box[1] for box in boxes) > 4
    assert not any(
        min(a[2], b[2]) - max(a[0], b[0]) > 0.5 and min(a[3], b[3]) - max(a[1], b[1]) > 0.5
        for a, b in combinations(boxes, 2)
    )


def test_names_print_as_typed_whatever_their_script_or_markup():
    names = ["Zoë Nguyễn", "Ζωή", "Пётр", "李小龍", "さくら", "김민준", "ნინო", "Ada™ ♞"]
    names += ['#panic("x")', "*a* _b_ $c$ <d> @e", "= a -- b // c \\"]
    printed = print_cards([Card(Sheet(name)) for name in names])
    text = " ".join(map(words, pypdfium2.PdfDocument(printed.pdf)))
    assert [name for name in names if name not in text] == []
    assert printed.unprintable == []


def test_hebrew_runs_from_the_right():
    [page] = pages(Card(Sheet("שרה", (Skill("אב", Rank.FAIR), Skill("גד", Rank.FAIR)))))
    left = {letter: letters(page, letter)[0][0] for letter in "שרהאבגד"}
    assert left["ה"] < left["ר"] < left["ש"]
    assert left["ב"] < left["א"] < left["ד"] < left["ג"]


@pytest.mark.parametrize("letter", ["🦊", "அ", "\u3164", "\ue000", "\x07", "李\u05b8"])
def test_a_letter_that_cannot_be_drawn_has_a_stand_in_and_is_reported(letter):
    name = f"A{letter}z"
    printed = print_cards([Card(Sheet(name, weakness=letter)), Card(ADA)])
    text = words(pypdfium2.PdfDocument(printed.pdf)[0])
    assert text.startswith("A[?]z")
    assert text.count("[?] stands for a letter") == 1
    assert printed.unprintable == [(name, letter)]


def test_display_hints_are_not_letters():
    printed = print_cards([Card(Sheet("A\u202ed\u00ada\n⚙\ufe0f"))])
    assert words(pypdfium2.PdfDocument(printed.pdf)[0]).startswith("Ada ⚙")
    assert printed.unprintable == []


def test_no_cards_is_an_error_and_not_a_blank_page():
    with pytest.raises(ValueError, match="no cards"):
        print_cards([])


def test_the_rules_grow_into_the_room_that_the_skills_leave():
    def height(card):
        (page,) = pages(card)
        _, bottom, _, top = letters(page, "<")[0]
        return top - bottom

    skills = tuple(Skill(f"A rather long skill, number {n}", Rank.FAIR) for n in range(12))
    assert height(Card(ADA)) > 1.25 * height(Card(replace(ADA, skills=skills)))
