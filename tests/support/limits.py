"""Discord's limits, which neither discord.py nor simcord checks in full."""

import re

from tests.support import components


def _within(text, most, least=0):
    # Discord's client counts UTF-16 units, the stricter of the two ways to count.
    length = len((text or "").encode("utf-16-le")) // 2
    assert least <= length <= most, f"{length} characters, not {least} to {most}: {text!r}"


def check_conversation(requests):
    """The rules that span requests."""
    forms, thinking = set(), set()
    for request in requests:
        method, path, body = request.method, request.path, request.json
        check_request(method, path, body)
        parts = path.split("/")
        if path.endswith("/callback") and body["type"] == 9:
            assert body["data"]["custom_id"] not in forms, "a phone may show the earlier form"
            forms.add(body["data"]["custom_id"])
        elif path.endswith("/callback") and body["type"] == 5:
            thinking.add(parts[3])
        elif parts[1] == "webhooks" and parts[3] in thinking:
            assert method == "PATCH", "a deferral is filled by editing it"
            thinking.remove(parts[3])


def only_resets(answer):
    """Say whether it is the edit that changes nothing, and so clears a menu's pick."""
    return answer["type"] == 7 and set(answer.get("data") or {}) <= {"allowed_mentions", "tts"}


def unknown_emoji(body, known_ids):
    """Give Discord's reasons for refusing a request whose buttons wear an emoji that is gone."""
    message = (body.get("data") or body) if isinstance(body, dict) else {}
    worn = (part.get("emoji") or {} for part in components.walk(message.get("components") or []))
    if all(int(emoji["id"]) in known_ids for emoji in worn if emoji.get("id")):
        return None
    reason = {"code": "BUTTON_COMPONENT_INVALID_EMOJI", "message": "Invalid emoji"}
    return {"components": {"emoji": {"id": {"_errors": [reason]}}}}


def check_request(method, path, body):
    if method == "PUT" and path.endswith("/commands"):
        assert len(body) <= 100
        for command in body:
            _check_command(command)
            assert not (command.get("dm_permission") is False and 1 in command["contexts"])
    elif path.endswith("/callback"):
        data = body.get("data") or {}
        if body["type"] == 8:
            _check_choices(data["choices"])
        elif body["type"] == 9:
            _check_modal(data)
        elif body["type"] in (4, 7) and not only_resets(body):
            check_message(data)
            assert not data.get("attachments"), "an upload can miss the three seconds"
            _check_notification(data if body["type"] == 4 else {})
    elif method in ("POST", "PATCH") and ("/messages" in path or "/webhooks/" in path):
        check_message(body)
        _check_notification(body if method == "POST" else {})


def _check_notification(body):
    mentions = body.get("allowed_mentions", {})
    if mentions.get("users") or mentions.get("roles"):
        assert body.get("content"), "a phone shows no words of a layout that pings"
        first = body["content"].partition("\n")[0]
        assert "<:" not in first.replace("\\<", ""), "a notification shows an emoji's name"
        assert len(re.sub(r"<@&?\d+>", "", first).split()) > 3, f"it says too little: {first!r}"


def _check_command(command):
    _within(command["name"], 32, 1)
    _within(command["description"], 100, 1)
    _check_choices(command.get("choices", []))
    assert len(command.get("options", [])) <= 25
    for option in command.get("options", []):
        _check_command(option)


def _check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        _within(choice["name"], 100, 1)
        # No client shows a value, and Discord's servers count code points.
        assert 1 <= len(str(choice["value"])) <= 100


def _check_modal(modal):
    _within(modal["title"], 45, 1)
    _within(modal["custom_id"], 100, 1)
    assert 1 <= len(modal["components"]) <= 5
    for label in (part for part in modal["components"] if "component" in part):
        _within(label["label"], 45, 1)
        if "options" in label["component"]:
            _check_control(label["component"])
            chosen = [option for option in label["component"]["options"] if option.get("default")]
            assert len(chosen) <= label["component"]["max_values"]
            continue
        _within(label["component"].get("value"), label["component"]["max_length"])
        _within(label["component"].get("placeholder"), 100)


def check_message(body):
    assert body["allowed_mentions"].get("parse", []) == [], "only named people may be pinged"
    for ids in (body["allowed_mentions"].get(kind, []) for kind in ("users", "roles")):
        assert len(set(ids)) == len(ids) <= 100, f"a mention is repeated: {ids}"
    assert not body.get("embeds")
    parts = list(components.walk(body.get("components", [])))
    if body.get("flags", 0) & components.LAYOUT_FLAG:
        _check_layout(body, parts)
    else:
        _within(body["content"], 2000, 1)
        assert len(body.get("components", [])) <= 5
    _check_controls(parts)


def _check_layout(body, parts):
    assert not body.get("content")
    assert len(parts) <= 40
    texts = components.texts(body["components"])
    assert all(text.strip() for text in texts)
    _within("".join(texts), 4000, 1)
    assert len("".join(texts).encode()) <= 10_170
    pictures = components.pictures(body["components"])
    for picture in pictures:
        _within(picture["description"], 1024, 1)
    shown = [one["media"] for one in pictures] + [part["file"] for part in parts if "file" in part]
    attached = [f"attachment://{file['filename']}" for file in body.get("attachments", [])]
    assert sorted(one["url"] for one in shown) == sorted(attached), "an attachment is not shown"


def _check_controls(parts):
    rows = [part for part in parts if part["type"] == components.ROW]
    controls = components.controls(rows)
    assert all(1 <= len(row["components"]) <= 5 for row in rows)
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for control in controls:
        _check_control(control)


def _check_control(control):
    _within(control["custom_id"], 100, 1)
    if "options" not in control:
        _within(control["label"], 80, 1)
        return
    options = control["options"]
    assert 1 <= len(options) <= 25
    assert len({option["value"] for option in options}) == len(options)
    _within(control["placeholder"], 150)
    assert control["min_values"] or not control.get("required"), "an optional menu is required"
    for option in options:
        _within(option["label"], 100, 1)
        assert 1 <= len(option["value"]) <= 100
        _within(option.get("description"), 100)
