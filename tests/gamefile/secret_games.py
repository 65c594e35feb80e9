"""Games with a secret word anywhere but in players' text, written with authors' habits."""

import re

from tests.support.sheets import sheet

SECRET, BRIEF, PUBLIC = "Xyzzy", "Plugh", "Frotz"
# Each may stand anywhere, and hides nothing that follows it.
COMMENTS = [
    "%%{}%%",
    "%%\n{}\n\n> {}\n%%",
    "%%\n#### Handout: Old\n\n{}\n%%",
    "<!-- {} -->",
    "<!--\n> {}\n-->",
    "<aside>\n💡 {}\n\n> {}\n</aside>",
    "<details><summary>{}</summary>\n\n{}\n\n</details>",
    "> [!warning] {}\n> {}\n{}",
    "> [!NOTE]\n> %% a\n> b %%\n> {}",
    "> [!quote] GM only\n> {}",
    "[//]: # ({})",
    "[^1]: {}\n\n    {}",
    "```ad-warning\n{}\n```",
    "[GM: {} [really]]",
    ":::spoiler {}\n{}\n:::",
    "||{}||",
    "*(Note to GM: {} (really))*",
]
INLINE = ["%%{}%%", "<!-- {} -->", "(GM: {})", "[Navigator's note: {}]", "^[{}]"]
# Each hides all that follows it, up to the next heading.
LABELS = [
    "GM: {}",
    "**GM Note** {}",
    "Keeper's note: {}",
    "#### Handout: The end (GM only)\n\n{}",
    "#### Notes\n```\n#### Clue: Old\n{}\n```",
    "**GM notes:** {}",
    "**Notes**\n\n{}",
    "- Navigator only – {}",
    "🔒 _Notes for the GM:_ {}",
    "~~~\n\nNotes: {}",
    ":warning: GM ONLY {}",
    "```\nGM: {}\n```",
    "#### Tactics\n\n{}",
    "####\u00a0Notes\n\n{}",
    "####Notes\n{}",
    "##### If they {}\n\n{}",
    "Tactics\n---\n{}",
    "**Clue: {}**\n{}",
    "%% {}",
]
AFTER_LABEL = ["{}", "> {}", "- {}", "| a | {} |", "![{}](x.png)", "[[{}]]"]
UNMARKED = ["{}", "[{}]", "({})", "=={}==", "• {}", "**If they search:** {}", "~~~\n\n{}"]
MARKS = ["> {}", "> [!quote]\n> {}", "**Read aloud:** {}", "Introduction:\n{}", "\\> {}"]
# After a thing's own text.
AFTERTHOUGHTS = ["---\n\n{}", "- [ ] {}", "**Why:** {}", "**If so**\n\n{}", "// {}", "[{} too]"]
SETTINGS = ["- {}: {}", "•\t{}: {}", "**{}:** {}", "* **{}**: [[{}]]", "– {}: {}", "\\- {}: {}"]


class _Author:
    def __init__(self, rng, unmarked):
        self.rng, self.unmarked = rng, unmarked

    def some(self, habits, word=SECRET, most=2):
        chosen = self.rng.choices(habits, k=self.rng.randint(0, most))
        return [one.replace("{}", word) for one in chosen]

    def notes(self):
        label = self.some(LABELS, most=1)
        # A comment that never closes would pair with the next.
        label = [one + "\n%%" if one.startswith("%%") else one for one in label]
        hides = label and not label[0].startswith("%%")
        return [*self.some(COMMENTS), *label, *(self.some(AFTER_LABEL) if hides else ())]

    def public(self, habits, word):
        return self.rng.choice(habits).format(" ".join([f"{word}!", *self.some(INLINE, most=1)]))

    def marked(self, word):
        """Write text for players, with unmarked text around it that is the `word`'s reader's."""
        around = [self.some(UNMARKED, word) if self.unmarked else [] for _ in range(2)]
        later = self.some(["Later:\n\n> {}"], word, 1) if self.unmarked else []
        return [*self.some(COMMENTS), *around[0], self.public(MARKS, PUBLIC), *around[1], *later]

    def setting(self, label, value):
        return self.rng.choice(SETTINGS).format(label, value)

    def thing(self, heading, word, *settings):
        text = self.public(["{}", "> {}"], word)
        after = self.some(UNMARKED if text.startswith(">") else AFTERTHOUGHTS) * bool(self.unmarked)
        given = "\n".join(self.setting(*one) for one in settings)
        return [f"#### {heading}", *self.some(COMMENTS), given, text, *after, *self.notes()]

    def person(self, name, *blocks):
        lines = sheet(name).partition("\n")[2]
        return [f"### {name}", self.rng.choice([f"```\n{lines}```", lines]), *blocks, *self.notes()]

    def game(self):
        anything = [*UNMARKED, *MARKS, *COMMENTS]
        brief = self.rng.choice(["#### Brief\n\n{}", "**Brief:** {}"]).format(BRIEF)
        blocks = [
            *self.some([f"---\ntag: {SECRET}\n---"], most=1),
            "# Title",
            *self.some(anything),
        ]
        blocks += [
            "## Background",
            *self.some(anything),
            "### Cast",
            "## Cast",
            *self.some(anything),
        ]
        blocks += self.person("Wren", *self.marked(BRIEF), brief)
        blocks += [*self.person("Kit"), "## NPCs", *self.person("Pell", *self.some(anything))]
        blocks += ["## Scenes", *self.some(anything)]
        for title in ("One", "Two"):
            blocks += [f"### {title}", self.setting("NPC", "Pell"), *self.marked(SECRET)]
            blocks += self.notes()
            blocks += self.thing("Check: Look", PUBLIC, ("Skill", "Saber"), ("Level", "No Skill"))
            blocks += self.thing("Handout: Letter", BRIEF, ("To", "Wren"))
            blocks += self.thing("Clue: Cough", PUBLIC)
        return "\n\n".join([*blocks, "## Solution", *self.some(anything)]) + "\n"


def secret_game(rng, *, unmarked):
    """Write a game. Without `unmarked`, every secret is behind a comment, a label or a heading."""
    text = _Author(rng, unmarked).game()
    if rng.random() < 0.3:
        # As Google Docs exports it.
        text = re.sub(r"(?m)^(#+) (.+)$", r"\1 **\2**", text).replace("!\n", "\\!  \n")
    return text.replace("\n", "\r\n") if rng.random() < 0.3 else text
