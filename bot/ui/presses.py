"""The name of every button, menu and form.

A control's custom id is its name and its handler's arguments, joined by colons. Ids outlive
releases in old messages, so a name or an argument keeps its meaning.
"""

from enum import StrEnum, auto

# Whatever follows it in a custom id only makes the id unique.
UNIQUE = "#"


class Press(StrEnum):
    CANCEL = auto()

    BUILD_NAME = auto()
    BUILD_RENAME = auto()
    BUILD_RESTART = auto()
    BUILD_CHOOSE = auto()
    BUILD_TYPE = auto()
    BUILD_SKILLS = auto()
    BUILD_WEAKNESS = auto()
    BUILD_BACK = auto()
    BUILD_SAVE = auto()

    SHEET = auto()
    FIX_SHEET = auto()
    FIXED_SHEET = auto()
    EDIT_SHEET = auto()
    BRING_BACK = auto()
    RENAME_TEMPLATE = auto()
    TEMPLATE_NAME = auto()
    ROSTER = auto()
    NPC_ROSTER = auto()
    REMOVE_PORTRAIT = auto()

    PLAY_SKILL = auto()
    AGAIN = auto()
    STRIKE_BACK = auto()
    STRIKE_WITH = auto()
    JOIN = auto()
    LEAVE = auto()
    LOCK_GROUP = auto()
    BRING = auto()
    STEP_IN = auto()
    STEP_IN_ROUND = auto()
    SHOW_OFFER = auto()
    ANSWER_OFFER = auto()

    RESPOND = auto()
    OPEN = auto()
    DEFENCE = auto()
    NAME_SKILL = auto()
    SKILL_NAME = auto()
    LOCK_IN = auto()
    THROW = auto()
    ASK_YIELD = auto()
    YIELD = auto()
    OBJECT = auto()
    DROP_CLAIM = auto()
    PENDING = auto()
    SHOW_GROUP = auto()

    RULE = auto()
    RULE_ON = auto()
    RULABLE_PAGE = "docket"
    RULE_WITH = auto()
    RULING = auto()
    ASK_DEFENCE = auto()
    NAME_DEFENCE = auto()
    NAME_NO_SKILL = auto()
    VOID = auto()
    REVEAL = auto()
    SKILL_STANDS = auto()
    CONFIRM_RULING = auto()
    WHICH_SCENE = auto()
    PICK_UNDO = auto()
    UNDO = auto()

    PICK_ROUND = auto()
    ROUND_PAGE = auto()
    ROUND_SKILL = auto()
    SEND_ROUND = auto()
    REPEAT_ROUND = auto()
    REMOVE_NPCS = auto()

    ATTEMPT = auto()
    ATTEMPT_WITH = auto()
    ASSIST = auto()
    CLOSE_CHALLENGE = auto()

    SHOW_TREATMENT = auto()
    ALLOW_TREATMENT = auto()
    TEST_TREATMENT = auto()
    REFUSE_TREATMENT = auto()

    SHOW_INTENT = auto()
    INTERVENE = auto()
    INTERVENE_WITH = auto()
    CLOSE_WINDOW = auto()
    STRIKE = auto()
    ALLOW = auto()
    SPARE = auto()
    WITHDRAW = auto()

    OVERRULE = auto()
    SAVE_CLUB = auto()
    ANSWER_CLAIM = auto()
    CONFIRM_CLAIMS = auto()
    SHOW_EDIT = auto()
    APPROVE_SEVERAL = auto()
    PICK_REVIEW = auto()
    REVIEW_PAGE = auto()
    APPROVE = auto()
    RETURN = auto()
    RETURN_REASON = auto()

    BOARD = auto()
    JOIN_SCENE = auto()
    PASS = auto()
    PASS_FOR = auto()
    UNSEAT = auto()
    NEXT_TURN = auto()
    ENDING = auto()
    ENDING_PAGE = auto()
    END_SCENE = auto()
    SCENES = auto()
    RECAP = auto()

    TOURNEY_JOIN = auto()
    TOURNEY_DROP = auto()
    TOURNEY_PLAY = auto()
    TOURNEY_THROW = auto()
    TOURNEY_ANSWER = auto()
    TOURNEY_BEGIN = auto()
    TOURNEY_ASK_NEXT = auto()
    TOURNEY_NEXT = auto()
    TOURNEY_ASK_END = auto()
    TOURNEY_END = auto()
    TOURNEY_PAGE = auto()

    SPAR = auto()
    REMATCH = auto()
    DRILL = auto()
    HELP = auto()
    NAVIGATOR_HELP = auto()
    TOPIC = auto()
    ERASE = auto()
    CLEAR_CHANNEL = auto()

    def __call__(self, *arguments: int | str | None) -> str:
        """The custom id. Only trailing arguments may be None."""
        return ":".join([self, *[str(value) for value in arguments if value is not None]])
