"""Finding the character that each row of a club's file is."""

from collections import defaultdict
from dataclasses import replace

from bot.core.context import Context
from bot.features.club.actions.ownership import signature, signed_by
from bot.features.imports.actions import states
from bot.features.imports.actions.private_notes import alike, with_copied_stamps
from bot.names import fold
from bot.rules.sheet import Sheet
from bot.sheets.results import Found
from bot.sheets.vocabulary import names_player
from bot.store.characters import Character, SheetVersion

Pair = tuple[Found, Character | None]


def among_the_club(ctx: Context, sheets: list[Found]) -> list[Pair]:
    """Pair each sheet of a club's file with its character, by stamp, name or former name."""
    sheets = with_copied_stamps(_with_own_stamps(ctx, sheets))
    characters, in_file = ctx.store.characters, {fold(found.sheet.name) for found in sheets}
    by_name = {fold(one.name): one for one in characters.called(ctx.guild_id, in_file)}
    former = defaultdict[str, list[SheetVersion]](list)
    for version in reversed(ctx.store.sheets.under_former_names(ctx.guild_id)):
        former[fold(version.body.name)].append(version)

    def matched(found: Found) -> Pair:
        key, stamp = fold(found.sheet.name), states.stamp_here(ctx, found)
        # A row that is copied to make a new character brings its stamp along.
        exported = stamp and _is_exported_character(
            ctx.store.sheets[stamp.sheet_id].body, found, in_file
        )
        if stamp and exported and (same := ctx.store.characters[stamp.character_id]).name_key:
            return found, same
        holder = by_name.get(key)
        if not (renamed := _renamed(ctx, found.sheet, former[key], holder, in_file)):
            return found, holder
        now = replace(found, sheet=replace(found.sheet, name=renamed.name))
        called = f"is called {found.sheet.name}" if found.sheet.name else "has no name"
        return now.warned(f"In the file, {renamed.name} {called}."), renamed

    return _with_lookalikes_named(ctx, list(map(matched, sheets)))


def _with_lookalikes_named(ctx: Context, pairs: list[Pair]) -> list[Pair]:
    """Warn of each new row that has the signer and like skills of a character that no row has."""
    new = (found.sheet.notes.items() for found, existing in pairs if existing is None)
    if not (texts := [text for notes in new for label, text in notes if names_player(label)]):
        return pairs
    matched, others = {one.id for _, one in pairs if one}, defaultdict[str, list[Sheet]](list)
    for version in ctx.store.sheets.with_note(ctx.guild_id, texts):
        if version.character_id not in matched and (signer := signature(version.body)):
            others[signer].append(version.body)

    def warned(found: Found) -> Found:
        names = [one.name for one in others[signature(found.sheet)] if alike(one, found.sheet)]
        advice = "If they are one character, first rename it with /dossier edit."
        return found.warned(
            *(f"Its player also has {name}, with like skills. {advice}" for name in names[:1])
        )

    return [(found if existing else warned(found), existing) for found, existing in pairs]


def _with_own_stamps(ctx: Context, sheets: list[Found]) -> list[Found]:
    """Give each row its own stamp back, where the rows were sorted without the hidden column."""
    strays = {}
    for found in sheets:
        if stamp := states.stamp_here(ctx, found):
            exported = ctx.store.sheets[stamp.sheet_id].body
            if fold(exported.name) != fold(found.sheet.name):
                strays[fold(exported.name)] = stamp, exported

    def restamped(found: Found) -> Found:
        stray = strays.get(fold(found.sheet.name))
        if not (stray and alike(stray[1], found.sheet)):
            return found
        return replace(found, state=replace(found.state, stamp=stray[0]))

    return list(map(restamped, sheets))


def _renamed(
    ctx: Context,
    sheet: Sheet,
    former: list[SheetVersion],
    holder: Character | None,
    in_file: set[str],
) -> Character | None:
    """Find the character that a row was, among the `former` versions with its name, if any.

    Somebody else may use that name now. So a version needs like skills and no other signer, and
    must fit the row better than any of the name's `holder`.
    """
    signer = signature(sheet)

    def is_possible(version: SheetVersion) -> bool:
        was, name = version.body, ctx.store.characters[version.character_id].name
        signed = signed_by(sheet, signature(was)) or signed_by(was, signer)
        unsigned = sheet.name and not (signer and signature(was)) and fold(name) not in in_file
        return alike(was, sheet) and bool(signed or unsigned)

    def fit(version: SheetVersion) -> tuple[bool, int]:
        was = version.body
        shared = {*was.skills, *was.notes.items()} & {*sheet.skills, *sheet.notes.items()}
        return bool(signer) and fold(signature(was)) == fold(signer), len(shared)

    if not (possible := list(filter(is_possible, former))):
        return None
    best = max([*(ctx.store.sheets.of(holder.id) if holder else ()), *possible], key=fit)
    return ctx.store.characters[best.character_id] if best in possible else None


def _is_exported_character(exported: Sheet, found: Found, in_file: set[str]) -> bool:
    """Say whether a row is still the exported character, and not a copy made into a new one.

    It is if it has the same name, or the same skills while no row (`in_file`) has the old name.
    """
    renamed = fold(exported.name) not in in_file and set(exported.skills) == set(found.sheet.skills)
    return renamed or fold(exported.name) == fold(found.sheet.name)
