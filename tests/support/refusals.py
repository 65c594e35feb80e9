"""What Discord refuses and simcord would take."""

from simcord.backend import errors
from simcord.http.router import dispatch

from tests.support.limits import unknown_emoji


def strict_dispatch(backend, method, path, *, json=None, **more):
    """Stand in for simcord's router."""
    if reasons := unknown_emoji(json, backend.application_emojis):
        raise errors.invalid_form_body(errors=reasons)
    match path.split("/")[1:]:
        case ["webhooks", _, token, "messages", message_id] if token in backend.interaction_tokens:
            # The pressed message was not sent with the token, and is reached only as @original.
            if message_id == str(backend.interaction_by_token(token).source_message_id):
                raise errors.unknown_message()
    return dispatch(backend, method, path, json=json, **more)
